// Radiance over the sphere, to second order: mean + linear * w + the sum of quadratic[i] * quadraticBasis(w)[i].
#ifndef HARMONICS_GLSL
#define HARMONICS_GLSL

#include "render/shaderlib/maths.glsl"

struct Harmonics {
    vec3 mean;
    mat3 linear;
    vec3 quadratic[5];
};

float[5] quadraticBasis(vec3 w) {
    return float[](w.x * w.y, w.y * w.z, w.x * w.z, 3.0 * w.y * w.y - 1.0, w.x * w.x - w.z * w.z);
}

// One over the mean square of each basis function.
const float linearGain = 3.0;
const float quadraticGains[5] = float[](15.0, 15.0, 15.0, 1.25, 3.75);

// The radiance blurred by a round lobe about `axis`, whose Legendre moments are 1, first and second.
vec3 blurred(Harmonics light, vec3 axis, float first, float second) {
    float basis[5] = quadraticBasis(axis);
    vec3 quadratic = light.quadratic[0] * basis[0] + light.quadratic[1] * basis[1] + light.quadratic[2] * basis[2] +
                     light.quadratic[3] * basis[3] + light.quadratic[4] * basis[4];
    return max(light.mean + first * (light.linear * axis) + second * quadratic, 0.0);
}

// The radiance blurred by a phase function, which can be sharper than the harmonics. Their higher orders are taken from
// the one lobe that, with an even rest, has the same first two moments.
vec3 scattered(Harmonics light, vec3 axis, float g) {
    float mean = dot(luma, light.mean) + 1e-30;
    vec3 lean = luma * light.linear / (3.0 * mean) + 1e-9;
    float first = length(lean), second = 0.0, basis[5] = quadraticBasis(lean / first);
    [[unroll]] for (int i = 0; i < 5; ++i) second += dot(luma, light.quadratic[i]) * basis[i] / (5.0 * mean);
    float sharpness = clamp(second / first, 1e-3, 0.8), m = dot(axis, lean) / first, both = g * sharpness;
    float higher = 4.0 * pi * henyeyGreenstein(m, both) - 1.0 - both * (3.0 * m + 2.5 * both * (3.0 * m * m - 1.0));
    return max(blurred(light, axis, g, g * g) + light.mean * (min(first / sharpness, 1.0) * higher), 0.0);
}

// The same for harmonics with no noise, which can be trusted to show a window as sharp as it is. Light off the floor
// pulls the first order aside, so the lobe lies along the second order's main axis.
vec3 scatteredSharply(Harmonics light, vec3 axis, float g) {
    float mean = dot(luma, light.mean) + 1e-30, q[5];
    [[unroll]] for (int i = 0; i < 5; ++i) q[i] = dot(luma, light.quadratic[i]) / (5.0 * mean);
    mat3 moments = mat3(q[4] - q[3], 0.5 * q[0], 0.5 * q[2], 0.5 * q[0], 2.0 * q[3], 0.5 * q[1], 0.5 * q[2], 0.5 * q[1], -q[4] - q[3]);
    vec3 lean = luma * light.linear / (3.0 * mean) + 1e-9;
    // No eigenvalue is under minus the matrix's norm, so these rounds of the power method find the greatest.
    mat3 power = moments + mat3(sqrt(dot(moments[0], moments[0]) + dot(moments[1], moments[1]) + dot(moments[2], moments[2])) * 0.5 + 1e-6);
    vec3 lobe = normalize(lean);
    [[unroll]] for (int i = 0; i < 4; ++i) lobe = normalize(power * lobe);
    float second = saturate(dot(lobe, moments * lobe)), sharpness = clamp(second / max(dot(lobe, lean), 1e-6), 1e-3, 1.0);
    float m = dot(axis, lobe), both = g * sharpness;
    float higher = 4.0 * pi * henyeyGreenstein(m, both) - 1.0 - both * (3.0 * m + 2.5 * both * (3.0 * m * m - 1.0));
    return max(blurred(light, axis, g, g * g) + light.mean * (min(second / (sharpness * sharpness), 1.0) * higher), 0.0);
}

// Irradiance over pi.
vec3 diffuseFrom(Harmonics light, vec3 normal) { return blurred(light, normal, 2.0 / 3.0, 0.25); }

#endif
