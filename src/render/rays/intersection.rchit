// Only says what was hit: the ray's own shader reads the surface.
#version 460
#extension GL_EXT_ray_tracing : require
#include "render/rays/intersection.glsl"

layout(location = 0) rayPayloadInEXT Intersection found;
hitAttributeEXT vec2 place;

void main() { found = CURRENT_INTERSECTION(place); }
