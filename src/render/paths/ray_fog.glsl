// The fogs along any ray, with noise at its mean. What scatters nearly forward counts as going straight on.
#ifndef RAY_FOG_GLSL
#define RAY_FOG_GLSL

#include "render/fog/light_paths.glsl"

// Runs `visit` with `fog` and `index` set to each.
#define FOR_ALL_FOGS(visit)                                              \
    if (HAS_FOG) {                                                       \
        int index = 0;                                                   \
        FogData fog = firstFog();                                        \
        visit;                                                           \
    }                                                                    \
    if (kOtherFogs != 0) {                                               \
        int index = 1;                                                   \
        do {                                                             \
            FogData fog = listedFog(index);                              \
            visit;                                                       \
        } while (++index < textureSize(fogTable, 0).y);                  \
    }

float fogTransmittance(vec3 origin, vec3 direction, float distance) {
    float depth = 0.0;
    FOR_ALL_FOGS(depth += lampDepthThrough(fog, Ray(origin, direction), distance, 0))
    return exp(-depth);
}

#endif
