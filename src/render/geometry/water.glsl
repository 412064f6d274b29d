// The device's side of optics/water.h.
#ifndef WATER_GLSL
#define WATER_GLSL

#include "render/context/view.glsl"
#include "render/geometry/geometry_data.h"

layout(binding = waterSlot) uniform sampler2D waterTable;

vec4 waterTexel(int index) { return texelFetch(waterTable, ivec2(min(index, firstWave + waveCount - 1), 0), 0); }

struct Facets {
    vec3 normal;  // toward the ray
    float roughness;
};

// Waves that are too fine for `width`, which is a pixel's, become roughness.
Facets wavesAt(vec3 p, vec3 direction, float width) {
    float footprint = width * inversesqrt(max(abs(direction.y), 1e-4)), slope = waterTexel(firstWave).w, hidden = float(waveCount), shown;
    vec2 gradient = vec2(0);
    int index = 0;
    do {
        vec4 wave = waterTexel(firstWave + index);
        float number = length(wave.xy);
        shown = index < waveCount ? 1.0 - smoothstep(1.0, 3.0, number * footprint) : 0.0;
        gradient += wave.xy * (shown * slope / number * cos(mod(dot(wave.xy, p.xz) + wave.z, 2.0 * pi)));
        hidden -= shown * shown;
    } while (++index < waveCount && shown > 0.0);
    vec3 normal = normalize(vec3(-gradient.x, 1, -gradient.y)) * (direction.y < 0.0 ? 1.0 : -1.0);
    // The far side of a wave is hidden by its crest.
    normal = normalize(normal - direction * max(0.5 * abs(direction.y) + dot(normal, direction), 0.0));
    return Facets(normal, sqrt(0.8 * slope * sqrt(0.5 * max(hidden, 0.0))));
}

// How far the waves gather the light that has come so many `metres` from this point of the surface. Its mean is 1.
float focusingAt(vec3 p, float metres) {
    float gathered = 0.0, variance = 1e-6, power;
    int index = 0;
    do {
        vec4 wave = waterTexel(firstWave + index);
        power = min(wave.w * length(wave.xy) * metres * (1.0 - 1.0 / waterIor), 2.0);
        float shown = index < waveCount ? power * (1.0 - smoothstep(0.5, 1.2, power)) : 0.0;
        gathered += shown * sin(mod(dot(wave.xy, p.xz) + wave.z, 2.0 * pi));
        variance += 0.5 * shown * shown;
    } while (++index < waveCount && power < 1.2 && power > 0.0);
    float width = 0.12 + 2.0 / (1.0 + 12.0 * square(variance));
    float ridge = exp(1.0 / (width + 2.0 * variance) - square(gathered - 1.0) / width) * sqrt(1.0 + 2.0 * variance / width);
    return mix(ridge, 1.0, min(0.6 * variance, 0.6));
}

#endif
