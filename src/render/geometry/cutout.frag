// Lets light through the holes of a masked material.
#version 460
#include "render/geometry/texturing.glsl"

void main() {
    if (isCutOut(vertexColor.a * lookUp(baseColorMap, 0).a)) discard;
}
