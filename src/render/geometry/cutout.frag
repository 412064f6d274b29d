// Lets light through the holes of a masked material.
#version 460
#include "render/geometry/texturing.glsl"

void main() {
    // The map is filtered, and a hard threshold would round off small leaves.
    if (isCutOut(vertexColor.a * lookUp(baseColorMap, 0).a, 1.0)) discard;
}
