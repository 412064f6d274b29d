// From exposed light to a display's 0 to 1.
#ifndef TONE_MAPS_GLSL
#define TONE_MAPS_GLSL

#include "render/shaderlib/maths.glsl"

// An S-curve on each channel, with mid grey kept. The channels first bleed into each other, as film's layers do, so
// that even a pure colour burns out to white.
vec3 filmic(vec3 color) {
    const float contrast = 1.5, grey = 0.18, bleed = 0.1;
    vec3 raised = pow(mix(color, vec3(dot(color, vec3(1.0 / 3.0))), bleed) / grey + 1e-10, vec3(contrast));
    vec3 curved = raised / (raised + (1.0 - grey) / grey);
    return mix(curved, vec3(dot(curved, vec3(1.0 / 3.0))), -bleed);
}

// Khronos PBR Neutral: colours are left alone up to a knee, less the 4% that a dielectric reflects.
vec3 neutral(vec3 color) {
    const float reflectance = 0.04, knee = 0.76, whitening = 0.15;
    float least = min(smallest(color), 2.0 * reflectance);
    color -= least - least * least / (4.0 * reflectance);
    float peak = max(largest(color), knee);
    float compressed = 1.0 - square(1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(compressed), color * compressed / peak, 1.0 / (1.0 + whitening * (peak - compressed)));
}

vec3 srgbFromLinear(vec3 level) {
    return mix(1.055 * pow(level + 1e-10, vec3(1.0 / 2.4)) - 0.055, 12.92 * level, lessThan(level, vec3(0.0031308)));
}

// Rods take over in dim light, once the eye has adapted to it. They miss red, and what they see looks bluish.
vec3 seenByRods(vec3 color, float luminance, float ev100, float strength) {
    float rods = strength * (1.0 - smoothstep(-2.0, 2.5, ev100)) * (1.0 - smoothstep(-4.0, 1.5, log2(max(luminance, 1e-9))));
    return mix(color, dot(color, vec3(0.06, 0.6, 0.34)) * vec3(0.6, 1.0, 1.9), rods);
}

#endif
