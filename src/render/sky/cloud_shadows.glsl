// What the clouds do to the light under and among them.
#ifndef CLOUD_SHADOWS_GLSL
#define CLOUD_SHADOWS_GLSL

#include "render/context/view.glsl"
#include "render/sky/sky_data.h"
#include "optics/planet.h"

layout(binding = cloudShadowsSlot) uniform sampler3D cloudShadows;
layout(binding = cloudAmbientSlot) uniform sampler2D cloudAmbient;

// The map's texels grow with distance from its middle, to this many doublings.
const float cloudShadowOctaves = 7.5;

float heightAmongClouds(vec3 p) { return heightOverPlanet(p, air.eyeY, air.cloudCurvature); }

float cloudLevelOf(float height) {
    vec4 sum = vec4(0);
    [[unroll]] for (int i = 0; i < cloudLevels / 4; ++i) sum += clamp((height - air.cloudHeights[i]) * air.cloudLevelsPerMetre[i], 0.0, 1.0);
    return dot(sum, vec4(1));
}

struct CloudShadow {
    float direct;
    float forward;  // with what has scattered, but still travels about the same way
    float depth;
};

CloudShadow cloudShadowAt(int beam, vec3 p) {
    if (!kClouds) return CloudShadow(1.0, 1.0, 0.0);
    vec2 across = vec4(p, 1) * mat2x4(air.cloudShadowPlanes[2 * beam], air.cloudShadowPlanes[2 * beam + 1]);
    float slice = float(beam) + (cloudLevelOf(heightAmongClouds(p)) + 0.5) / air.cloudLevelCount;
    vec2 uv = 0.5 + sign(across) * log2(1.0 + abs(across)) * (0.5 / cloudShadowOctaves);
    vec3 stored = textureLod(cloudShadows, vec3(uv, slice / float(max(kBeamCount, 1))), 0.0).xyz;
    return CloudShadow(stored.x, stored.y, stored.z);
}

// For what spreads light anyway. What a low beam scatters forward soon leaves the layer, and counts as diffuse.
float beamUnderClouds(int beam, vec3 p) {
    CloudShadow shadow = cloudShadowAt(beam, p);
    return mix(shadow.direct, shadow.forward, saturate(2.5 * view.beamHeights[beam]));
}

vec4 cloudAmbientAt(float level, int row) {
    return textureLod(cloudAmbient, (vec2(level, row) + 0.5) / vec2(cloudLevels, cloudAmbientRows), 0.0);
}

#endif
