// Fills a G-buffer with one layer of the blended surfaces.
#version 460
#include "render/geometry/peel.glsl"

layout(location = 0) out uvec4 code;
layout(location = 1) out uint instanceId;

void main() {
    vec4 color = vertexColor * lookUp(baseColorMap, 0);
    instanceId = vertexIds.y;
    code = packTexel(blendedTexel(color), hasTexture(2));
    if (!isInLayer(color.a) || isCutAway(placedPosition) || isPeeled(ivec2(gl_FragCoord.xy), gl_FragCoord.z)) discard;
}
