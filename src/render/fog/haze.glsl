// The air's haze, less the sunlight that shadows take out of it.
#ifndef HAZE_GLSL
#define HAZE_GLSL

#include "render/fog/froxels.glsl"
#include "render/sky/aerial.glsl"

layout(binding = airShaftsSlot) uniform sampler3D airShafts;

vec3 shadowedShare(vec2 screen, float t) { return kAirShafts ? textureLod(airShafts, froxelUvw(screen, t), 0.0).rgb : vec3(0); }

Haze shadedHazeTo(vec2 screen, float t) {
    Haze haze = hazeTo(screen, t);
    return Haze(haze.transmittance, haze.inscatter * (1.0 - shadowedShare(screen, t)));
}

#endif
