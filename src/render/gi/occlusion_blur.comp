// Averages each 4 x 4 block of slices, among texels that lie on one plane.
#version 460
#include "render/gi/occlusion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2D blurredOcclusion;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 last = imageSize(blurredOcclusion) - 1;
    if (any(greaterThan(texel, last))) return;
    float t = texelFetch(occlusion, texel, 0).g;
    float tolerance = depthTolerance(t, pixelRay(2 * texel).direction, faceNormalOf(texelFetch(gbuffer, 2 * texel, 0)));
    vec2 sum = vec2(0);
    [[unroll]] for (int i = 0; i < 16; ++i) {
        vec2 other = texelFetch(occlusion, clamp(texel + ivec2(i % 4, i / 4) - 2, ivec2(0), last), 0).rg;
        sum += saturate(2.0 - abs(other.g - t) / (3.0 * tolerance)) * vec2(other.r, 1);
    }
    imageStore(blurredOcclusion, texel, vec4(saturate(sum.x / sum.y), t, 0, 0));
}
