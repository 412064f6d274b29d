#version 460
#extension GL_EXT_ray_tracing : require
#include "render/rays/intersection.glsl"

layout(location = 0) rayPayloadInEXT Intersection found;

void main() { found.distance = -1.0; }
