// The clouds in front of a pixel, from this sample's sparse rays and those of the samples before.
#ifndef CLOUD_PICTURE_GLSL
#define CLOUD_PICTURE_GLSL

#include "render/context/view.glsl"

// Their light before the air dims it, and what they pass. Then their opacity, and moments of the root of their distance.
layout(binding = 5) uniform sampler2DArray cloudRays;
// The best guess at the first. Then at that root, the guess's weight, and how often the clouds were in front.
layout(binding = 6, rgba32f) uniform image2DArray cloudHistory;

struct CloudsInFront {
    vec3 light;
    float passing;
    float distance;
};

// Rays go as far as any pixel near them sees. Their clouds are taken to be spread evenly round their mean.
float shareInFront(vec3 moments, float t) {
    float mean = moments.y / (moments.x + 1e-20), spread = sqrt(max(moments.z / (moments.x + 1e-20) - mean * mean, 0.0));
    return saturate(0.5 + (sqrt(min(t, 1e20)) - mean) / (3.0 * spread + 1e-3 * mean + 1e-3));
}

// A ray counts most in the pixels nearest to it, so the guess sharpens from sample to sample. The result overshoots,
// so that its running mean is that guess.
CloudsInFront cloudsInFront(ivec2 pixel, float t) {
    if (!kClouds) return CloudsInFront(vec3(0), 1.0, 0.0);
    float side = view.cloudBlockSide;
    vec2 place = (vec2(pixel) + 0.5 - view.cloudRay.xy) / side + 1.0;
    vec2 uv = (place + 0.5) / vec2(textureSize(cloudRays, 0).xy), miss = place - round(place);
    vec4 seen = textureLod(cloudRays, vec3(uv, 0), 0.0);
    vec3 moments = textureLod(cloudRays, vec3(uv, 1), 0.0).xyz;
    float share = shareInFront(moments, t), weight = square(square(1.0 / (1.0 + dot(miss, miss) / (0.09 + 1.0 / square(side * side)))));
    vec4 before = imageLoad(cloudHistory, ivec3(pixel, 0)), sums = imageLoad(cloudHistory, ivec3(pixel, 1));
    before = firstSample() ? seen : before;
    sums = firstSample() ? vec4(0) : sums;
    // A sample that a surface hides could not show a change of the guess, so it makes none.
    weight *= share;
    float kept = (sums.z + 1e-20) / (sums.z + weight + 1e-20);
    vec4 guess = mix(seen, before, kept), shown = mix(vec4(0, 0, 0, 1), guess + sums.w * (guess - before), share);
    sums = vec4(mix(moments.xy, sums.xy, kept), sums.z + weight, sums.w + share);
    imageStore(cloudHistory, ivec3(pixel, 0), guess);
    imageStore(cloudHistory, ivec3(pixel, 1), sums);
    return CloudsInFront(shown.rgb, shown.a, min(square(sums.y / (sums.x + 1e-20)), t));
}

#endif
