// Random numbers, and directions from them.
#ifndef SAMPLING_GLSL
#define SAMPLING_GLSL

#include "render/shaderlib/maths.glsl"

// From 0 to 1, but never 1.
float random(inout uint seed) { return float(scrambled(seed += 0x9E3779B9u) >> 8) / 16777216.0; }

// Its third column is the axis (Duff et al. 2017).
mat3 basisRound(vec3 axis) {
    float side = axis.z < 0.0 ? -1.0 : 1.0, a = -1.0 / (side + axis.z), b = axis.x * axis.y * a;
    return mat3(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x, b, side + axis.y * axis.y * a, -axis.y, axis);
}

vec2 onCircle(float turns) { return vec2(cos(2.0 * pi * turns), sin(2.0 * pi * turns)); }

vec2 inDisc(vec2 u) { return sqrt(u.x) * onCircle(u.y); }

vec3 sampleHenyeyGreenstein(vec3 axis, float g, vec2 u) {
    float even = 2.0 * u.x - 1.0;
    float cosine = abs(g) < 1e-2 ? even : clamp((1.0 + g * g - square((1.0 - g * g) / (1.0 + g * even))) / (2.0 * g), -1.0, 1.0);
    return basisRound(axis) * vec3(sqrt(1.0 - cosine * cosine) * onCircle(u.y), cosine);
}

// Of a GGX surface about Z, as the eye sees them, from a spherical cap (Dupuy and Benyoub 2023).
vec3 visibleFacet(vec3 toEye, vec2 alphas, vec2 u) {
    vec3 stretch = vec3(alphas, 1), eye = normalize(toEye * stretch);
    float z = mix(1.0, -eye.z, u.x);
    return normalize((vec3(sqrt(max(1.0 - z * z, 0.0)) * onCircle(u.y), z) + eye) * stretch + vec3(0, 0, 1e-9));
}

#endif
