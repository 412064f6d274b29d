// Which blocks lie on one surface, and may share their light.
#ifndef GATHER_FILTER_GLSL
#define GATHER_FILTER_GLSL

#include "render/paths/paths.glsl"

layout(binding = 0) readonly buffer FilterBlock { FilterData filtering; };
layout(binding = 1) uniform usampler2D places;
layout(binding = 3) uniform sampler2DArray source;

struct Place {
    vec3 p;
    vec3 normal;
    bool seen;
};

Place placeOf(usampler2D table, ivec2 block) {
    uvec4 stored = texelFetch(table, block, 0);
    vec4 face = unpackSnorm4x8(stored.w);
    return Place(uintBitsToFloat(stored.xyz), face.xyz, face.w > 0.0);
}

float blockWidthAt(vec3 p) { return float(wave.blockSide) * pixelWidthAt(length(p)); }

// Each must lie near the other's plane, to within an angle.
float likeness(Place own, Place other, float width) {
    vec3 apart = other.p - own.p;
    float off = max(abs(dot(apart, own.normal)), abs(dot(apart, other.normal)));
    float alike = smoothstep(0.4, 0.9, dot(own.normal, other.normal)) * saturate(2.0 - off / (0.4 * width + 0.1 * length(apart)));
    return own.seen && other.seen ? alike : (own.seen ? 0.0 : (other.seen ? 1.0 : 1e-6));
}

// A reflection may be blurred only over normals that its lobe spans.
float glossyLikeness(Place own, Place other, float roughness, float otherRoughness) {
    return saturate(2.0 - (1.0 - dot(own.normal, other.normal)) / (0.25 * square(square(roughness)) + 0.02)) *
           saturate(1.2 - 4.0 * abs(roughness - otherRoughness));
}

#define FOR_3X3(offset, visit) { ivec2 offset = ivec2(-1); do { visit; offset = offset.x < 1 ? offset + ivec2(1, 0) : ivec2(-1, offset.y + 1); } while (offset.y <= 1); }

#endif
