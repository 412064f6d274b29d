// The hdri sky, without its sun.
#ifndef PANORAMA_GLSL
#define PANORAMA_GLSL

#include "render/sky/air.glsl"

layout(binding = panoramaSlot) uniform sampler2D panorama;

// `blur` is in radians.
vec3 panoramaToward(vec3 direction, float blur) {
    if (!kPanorama) return vec3(0);
    vec2 uv = vec2(0.5 + atan(direction.x, 1e-15 - direction.z) / (2.0 * pi) - air.panoramaTurn, atan(length(direction.xz), direction.y) / pi);
    return air.panoramaGain * textureLod(panorama, uv, log2(max(blur / pi * float(textureSize(panorama, 0).y), 1.0))).rgb;
}

#endif
