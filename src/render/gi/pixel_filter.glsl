// A mean of the traced light over 4x4 strides, among the blocks that lie on one surface.
#ifndef PIXEL_FILTER_GLSL
#define PIXEL_FILTER_GLSL

#include "render/gi/lookups.glsl"

layout(binding = 1) uniform sampler2DArray findings;
layout(binding = 2) uniform sampler2DArray sums;

struct Traced {
    vec4 diffuse;  // and the mean of one over the rays' lengths, which is 0 where there is no light to trust
    vec4 glossy;   // and the sky's share
};

float blockWidthAt(float t) { return float(cache.blockSide) * pixelWidthAt(min(t, 1e12)); }

vec3 pointOfBlock(ivec2 block) { return pointOn(pixelRay(pixelOfBlock(block)), texelFetch(findings, ivec3(block, foundDiffuse), 0).a); }

Traced filtered(ivec2 block, float stride) {
    ivec2 last = textureSize(sums, 0).xy - 1;
    vec4 surface = texelFetch(findings, ivec3(block, foundSurface), 0);
    vec3 p = pointOfBlock(block), lean = lookupOf(block).light.lean;
    // A reflection may be blurred only as far as its lobe is wide.
    float lobe = square(surface.w), blurs = smoothstep(0.0, 0.04 * square(max(stride, 1.0)), lobe - 0.002);
    float perMetre = 2.0 / blockWidthAt(texelFetch(findings, ivec3(block, foundDiffuse), 0).a + 1e-20);
    Traced sum = Traced(vec4(0), vec4(0));
    vec3 weights = vec3(1e-20);
    vec2 offset = vec2(-2);
    do {
        ivec2 other = clamp(block + ivec2(round(stride * offset)), ivec2(0), last);
        vec4 light = texelFetch(sums, ivec3(other, 0), 0), its = texelFetch(findings, ivec3(other, foundSurface), 0);
        vec2 share = min(2.5 - abs(offset), 1.0);
        float facing = dot(its.xyz, surface.xyz);
        float weight = sign(light.a) * share.x * share.y * smoothstep(0.3, 0.9, facing) * saturate(2.0 - perMetre * abs(dot(pointOfBlock(other) - p, surface.xyz)));
        float glossyWeight = weight * (other == block ? 1.0 : 1e-3 + blurs * saturate(2.0 - (1.0 - facing) / (0.25 * lobe * lobe + 0.01)) * saturate(1.0 - 5.0 * abs(its.w - surface.w)));
        sum = Traced(sum.diffuse + weight * light, sum.glossy + glossyWeight * texelFetch(sums, ivec3(other, 1), 0));
        weights += vec3(weight, glossyWeight, weight * (1.0 + dot(lean, its.xyz)));
        offset = offset.x < 2.0 ? offset + vec2(1, 0) : vec2(-2, offset.y + 1.0);
    } while (offset.y <= 2.0);
    // The probes say how the light changes with the normal, which a mean over a curved surface would lose.
    return Traced(sum.diffuse / vec4(vec3(weights.z / (1.0 + dot(lean, surface.xyz))), weights.x), sum.glossy / weights.y);
}

#endif
