// The mapping of the cloudy sky round the scene. Texels crowd at the horizon, and toward a heading if mirrors show it.
#ifndef DOME_GLSL
#define DOME_GLSL

#include "render/sky/air.glsl"

// Both run from -1 to 1. `middle` is the slope at 0.
float spreadOut(float x, float middle) { return x * mix(middle, 1.0, abs(x)); }
float drawnIn(float x, float middle) { return 2.0 * x / (middle + sqrt(middle * middle + 4.0 * (1.0 - middle) * abs(x))); }

vec2 domeCrowding(ivec2 size) { return vec2(size.x > 200 ? 0.25 : 1.0, 0.3); }

vec3 domeDirection(ivec2 texel, ivec2 size) {
    vec2 place = 2.0 * (vec2(texel) + 0.5) / vec2(size) - 1.0, crowding = domeCrowding(size);
    float azimuth = air.domeHeading + pi * spreadOut(place.x, crowding.x), elevation = 0.5 * pi * spreadOut(place.y, crowding.y);
    return vec3(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
}

vec3 domeToward(sampler2D dome, vec3 direction) {
    vec2 crowding = domeCrowding(textureSize(dome, 0));
    float azimuth = 2.0 * fract((atan(direction.x, direction.z + 1e-15) - air.domeHeading) / (2.0 * pi) + 0.5) - 1.0;
    float elevation = atan(direction.y, length(direction.xz)) / (0.5 * pi);
    return textureLod(dome, 0.5 + 0.5 * vec2(drawnIn(azimuth, crowding.x), drawnIn(elevation, crowding.y)), 0.0).rgb;
}

#endif
