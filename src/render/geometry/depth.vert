#version 460
#include "render/geometry/placement.glsl"

void main() { gl_Position = raster.clipFromRelative * vec4(vec4(position, 1) * placementRows, 1); }
