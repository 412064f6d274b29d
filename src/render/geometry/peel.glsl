// The blended surfaces that lie next behind those of the layer before (Everitt 2001).
#include "render/geometry/surface.glsl"

layout(binding = otherDepthSlot) uniform sampler2D layerBefore;

// Unrelated from one surface or pixel to the next, and even over the samples.
float chance() {
    vec3 place = fragmentPlace();
    uint bits = scrambled(floatBitsToUint(place.z) + scrambled(uint(place.x) + 65536u * uint(place.y)));
    return fract(float(bits >> 8) / 16777216.0 + view.random.z);
}

bool isPeeled(ivec2 pixel, float depth) { return raster.layer > 0 && depth >= texelFetch(layerBefore, pixel, 0).r; }

bool isInLayer(float alpha) {
    float coverage = coverageOf(alpha);
    bool solid = coverage >= solidAlpha && texturing.hasSolidParts != 0;
    bool passedOver = raster.stochastic != 0 && texturing.blend == alphaBlend && chance() >= coverage;
    return !isCutOut(alpha) && !solid && !passedOver && coverage >= 1e-3;
}

Texel blendedTexel(vec4 color) {
    Texel texel = surfaceTexel(color);
    if (!hasTexture(6)) texel.occlusion = texturing.blend >= alphaBlend ? color.a : 1.0;
    return texel;
}
