// Fills the G-buffer. Lighting happens in compute.
#version 460
#include "render/geometry/surface.glsl"

layout(location = 0) out uvec4 code;
layout(location = 1) out uint instanceId;

void main() {
    vec4 color = vertexColor * lookUp(baseColorMap, 0);
    instanceId = vertexIds.y;
    code = packTexel(surfaceTexel(color), hasTexture(2));
    if (isCutAway(placedPosition) || isCutOut(color.a)) discard;
}
