// Aerial perspective. Its tables hold means per metre, which vary slowly, and the exact distance multiplies them.
#ifndef AERIAL_GLSL
#define AERIAL_GLSL

#include "render/sky/air.glsl"

layout(binding = aerialLightSlot) uniform sampler3D aerialLightTable;
layout(binding = aerialDepthSlot) uniform sampler3D aerialDepthTable;

// A draft fills a quarter of each slice.
vec2 aerialSpan() { return vec2(kCoarseSky ? aerialSize / 2 - 1 : aerialSize - 1); }

// Metres past air.aerialStart.
float aerialSliceEnd(int slice) { return air.aerialRange * square(max(float(slice), 0.01) / float(aerialSlices - 1)); }

struct Haze {
    vec3 transmittance;
    vec3 inscatter;
};

Haze hazeTo(vec2 screen, float t) {
    if (!kAir) return Haze(vec3(1), vec3(0));
    float crossed = clamp(t - air.aerialStart, 0.0, air.aerialRange);
    float slice = sqrt(crossed / air.aerialRange) * float(aerialSlices - 1);
    vec3 uvw = vec3((clamp(0.5 * screen + 0.5, 0.0, 0.999) * aerialSpan() + 0.5) / vec2(aerialSize), (slice + 0.5) / float(aerialSlices));
    return Haze(exp(-crossed * textureLod(aerialDepthTable, uvw, 0.0).rgb),
                crossed * textureLod(aerialLightTable, uvw, 0.0).rgb);
}

#endif
