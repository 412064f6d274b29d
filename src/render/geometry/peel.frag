// Fills a G-buffer with the nearest blended surfaces that lie behind those of the layer before (Everitt 2001).
#version 460
#include "render/geometry/surface.glsl"

layout(binding = otherDepthSlot) uniform sampler2D layerBefore;
layout(location = 0) out uvec4 code;
layout(location = 1) out uint instanceId;

// Unrelated from one surface or pixel to the next, and even over the samples.
float chance() {
    uint bits = scrambled(floatBitsToUint(gl_FragCoord.z) + scrambled(uint(gl_FragCoord.x) + 65536u * uint(gl_FragCoord.y)));
    return fract(float(bits >> 8) / 16777216.0 + view.random.z);
}

void main() {
    vec4 color = vertexColor * lookUp(baseColorMap, 0);
    Texel texel = surfaceTexel(color);
    if (!hasTexture(6)) texel.occlusion = texturing.blend >= alphaBlend ? color.a : 1.0;
    instanceId = vertexIds.y;
    code = packTexel(texel, hasTexture(2));

    float coverage = coverageOf(color.a);
    bool solid = coverage >= solidAlpha && texturing.hasSolidParts != 0;
    bool passedOver = raster.stochastic != 0 && texturing.blend == alphaBlend && chance() >= coverage;
    bool peeled = raster.layer > 0 && gl_FragCoord.z >= texelFetch(layerBefore, ivec2(gl_FragCoord.xy), 0).r;
    if (isCutAway(placedPosition) || isCutOut(color.a) || peeled || solid || passedOver || coverage < 1e-3) discard;
}
