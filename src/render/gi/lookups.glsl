// The bounced light of each block, and of a pixel from the blocks that lie on its own surface.
#ifndef LOOKUPS_GLSL
#define LOOKUPS_GLSL

#include "render/gi/occlusion.glsl"
#include "render/gi/surface_light.glsl"

layout(binding = lookupsSlot) uniform usampler2DArray lookups;

struct Lookup {
    SurfaceLight light;
    float t;
    vec3 faceNormal;
};

// Two texels. Glossy light keeps 16 bits of each float, and occlusion.comp reads the spacing from the top of the last word.
uvec4 secondTexelOf(Lookup lookup) {
    uvec4 tops = (floatBitsToUint(vec4(lookup.light.glossy, lookup.light.spacing)) + 0x8000u) >> 16;
    return uvec4(packSnorm4x8(vec4(lookup.light.lean, lookup.light.openShare)), packSnorm4x8(vec4(lookup.faceNormal, 0)), tops.xz | (tops.yw << 16));
}

#define STORE_LOOKUP(image, block, lookup) \
    imageStore(image, ivec3(block, 0), floatBitsToUint(vec4(lookup.light.diffuse, lookup.t))); \
    imageStore(image, ivec3(block, 1), secondTexelOf(lookup))

Lookup lookupOf(ivec2 block) {
    vec4 first = uintBitsToFloat(texelFetch(lookups, ivec3(block, 0), 0));
    uvec4 second = texelFetch(lookups, ivec3(block, 1), 0);
    vec4 lean = unpackSnorm4x8(second.x), tops = uintBitsToFloat(uvec4(second.z << 16, second.z & 0xffff0000u, second.w << 16, second.w));
    return Lookup(SurfaceLight(first.rgb, lean.xyz, tops.rgb, lean.w, tops.a), first.a, unpackSnorm4x8(second.y).xyz);
}

SurfaceLight lookedUpAt(ivec2 pixel, float t, vec3 direction, vec3 faceNormal) {
    vec2 place = vec2(pixel - blocks.pick) / float(blocks.side), low = floor(place);
    float perMetre = 1.0 / (float(blocks.side) * depthTolerance(t, direction, faceNormal)), total = 0.0;
    SurfaceLight sum = SurfaceLight(vec3(0), vec3(0), vec3(0), 0.0, 0.0);
    vec2 matches = vec2(0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        vec2 block = low + vec2(i & 1, i >> 1), nearness = 1.01 - abs(block - place);
        Lookup other = lookupOf(clamp(ivec2(block), ivec2(0), textureSize(lookups, 0).xy - 1));
        float alike = square(square(0.5 + 0.5 * dot(other.faceNormal, faceNormal))) + 1e-3;
        float weight = nearness.x * nearness.y * square(alike / (1.0 + square(min(abs(other.t - t) * perMetre, 1e4))));
        sum.diffuse += weight * other.light.diffuse;
        sum.lean += weight * other.light.lean;
        sum.glossy += weight * other.light.glossy;
        sum.openShare += weight * other.light.openShare;
        if (kTraced) matches += abs(other.t - t) * perMetre < 2.0 ? vec2(other.light.openShare, 1) : vec2(0);
        total += weight;
    }
    // Traced blocks say there whether the sun shines anywhere near. If none lies on this surface, it may.
    if (kTraced) sum.openShare = matches.y > 0.0 ? matches.x : 1.0;
    return SurfaceLight(sum.diffuse / total, sum.lean / total, sum.glossy / total, sum.openShare / total, 0.0);
}

#endif
