// Reads surface_lookup.comp's blocks at a pixel, from those that lie on its own surface.
#ifndef LOOKUPS_GLSL
#define LOOKUPS_GLSL

#include "render/indirect/occlusion.glsl"
#include "render/indirect/surface_light.glsl"

layout(binding = lookupsSlot) uniform usampler2DArray lookups;

const float brightestGloss = 16.0;  // over the diffuse light

// Over the samples, each pixel takes its turn.
ivec2 placeInBlock() { return ivec2(view.random.yw * (float(gatherStride) - 0.001)); }

SurfaceLight lookedUpAt(ivec2 pixel, float t, vec3 direction, vec3 faceNormal) {
    vec2 place = vec2(pixel - placeInBlock()) / float(gatherStride), low = floor(place);
    float perMetre = 1.0 / (float(gatherStride) * depthTolerance(t, direction, faceNormal)), total = 0.0;
    vec3 diffuse = vec3(0), glossy = vec3(0);
    vec4 leanAndShare = vec4(0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        vec2 block = low + vec2(i & 1, i >> 1), nearness = 1.01 - abs(block - place);
        ivec2 texel = clamp(ivec2(block), ivec2(0), textureSize(lookups, 0).xy - 1);
        vec4 first = uintBitsToFloat(texelFetch(lookups, ivec3(texel, 0), 0));
        uvec4 second = texelFetch(lookups, ivec3(texel, 1), 0);
        float alike = square(square(0.5 + 0.5 * dot(unpackSnorm4x8(second.y).xyz, faceNormal))) + 1e-3;
        float weight = nearness.x * nearness.y * alike * alike / square(1.0 + square(min(abs(first.w - t) * perMetre, 1e5)));
        vec3 root = unpackUnorm4x8(second.z).rgb;
        diffuse += weight * first.rgb;
        glossy += weight * luminanceOf(first.rgb) * root * root;
        leanAndShare += weight * unpackSnorm4x8(second.x);
        total += weight;
    }
    return SurfaceLight(diffuse / total, leanAndShare.xyz / total, glossy * (brightestGloss / total), leanAndShare.w / total, 0.0);
}

#endif
