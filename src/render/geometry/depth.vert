#version 460
#include "render/geometry/vertex_inputs.glsl"

void main() { gl_Position = raster.clipFromRelative * vec4(placedVertex(), 1); }
