// How much a face reflects: bare, or under a thin film.
#ifndef FRESNEL_GLSL
#define FRESNEL_GLSL

#include "render/shaderlib/maths.glsl"

// Schlick's weight of the grazing reflectance.
float grazingShare(float cosine) { return square(square(1.0 - cosine)) * (1.0 - cosine); }

// Of unpolarised light. `eta` is the far side's index over this side's.
float dielectricFresnel(float cosine, float eta) {
    float beyond = eta * eta - 1.0 + cosine * cosine, g = sqrt(max(beyond, 1e-12)), scaled = eta * eta * cosine;
    return beyond > 0.0 ? 0.5 * (square((cosine - g) / (cosine + g)) + square((scaled - g) / (scaled + g))) : 1.0;
}

// Airy's sum, over a Gaussian band for each channel. `base` is the reflectance under the film, at normal incidence.
vec3 thinFilmFresnel(float cosine, vec3 base, float index, float nanometres) {
    const vec3 wavelengths = vec3(612, 549, 462), widths = vec3(24, 28, 20);
    float inner = sqrt(1.0 - (1.0 - cosine * cosine) / (index * index)), top = dielectricFresnel(cosine, index);
    vec3 root = sqrt(min(base, 0.9999)), baseIndex = (1.0 + root) / (1.0 - root), amplitude = (baseIndex - index) / (baseIndex + index);
    vec3 bottom = mix(amplitude * amplitude, vec3(1), grazingShare(inner)), echo = sign(amplitude) * sqrt(top * bottom);
    vec3 phase = 4.0 * pi * index * nanometres * inner / wavelengths, sum = vec3(1), weight = vec3(2);
    [[unroll]] for (int order = 1; order <= 3; ++order) {
        vec3 blur = float(order) * phase * widths / wavelengths;
        weight *= -echo;
        sum += weight * cos(float(order) * phase) * exp(-0.5 * blur * blur);
    }
    return clamp(1.0 - (1.0 - top) * (1.0 - bottom) * sum / max(1.0 - echo * echo, 1e-6), 0.0, 1.0);
}

#endif
