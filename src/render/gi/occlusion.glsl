// Reads the half-size occlusion at a full-size pixel.
#ifndef OCCLUSION_GLSL
#define OCCLUSION_GLSL

#include "render/geometry/gbuffer.glsl"
#include "render/context/view.glsl"

layout(binding = occlusionSlot) uniform sampler2D occlusion;

// How much the distance to one plane changes over two pixels.
float depthTolerance(float t, vec3 direction, vec3 faceNormal) {
    return 2.0 * pixelWidthAt(min(t, 1e12)) / max(abs(dot(direction, faceNormal)), 0.02);
}

float ambientVisibility(ivec2 pixel, float t, vec3 direction, vec3 faceNormal) {
    float tolerance = depthTolerance(t, direction, faceNormal);
    vec2 sum = vec2(0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec2 texel = min((pixel + ivec2(i & 1, i >> 1)) / 2, textureSize(occlusion, 0) - 1);
        vec2 other = texelFetch(occlusion, texel, 0).rg;
        sum += vec2(other.r, 1) / (1.0 + square(min(abs(other.g - t) / tolerance, 1e6)));
    }
    return 1.0 - sum.x / sum.y;
}

#endif
