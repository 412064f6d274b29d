// Mixes a picture with the one shown before. If things have moved, that is reprojected, and held to what the pixel's
// neighbours show now, so that it leaves no trails.
#version 460
#include "render/context/view.glsl"
#include "render/temporal/temporal_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform ResolveBlock { FIRST_UNIFORM ResolveData resolve; };
layout(binding = 1) uniform sampler2D picture;
layout(binding = 2) uniform sampler2D history;
layout(binding = 3, rgba32f) uniform writeonly image2D shown;
layout(binding = motionSlot) uniform sampler2D motions;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), last = ivec2(view.size) - 1;
    if (any(greaterThan(pixel, last))) return;
    vec4 now = texelFetch(picture, pixel, 0);
    vec3 before;
    if (kHistory) {
        vec3 low = now.rgb, high = now.rgb;
        [[unroll]] for (int i = 0; i < 4; ++i) {
            vec3 other = texelFetch(picture, clamp(pixel + (i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5)), ivec2(0), last), 0).rgb;
            low = min(low, other);
            high = max(high, other);
        }
        vec2 uv = (vec2(pixel) + 0.5 + texelFetch(motions, pixel, 0).xy) / view.size;
        before = uv == clamp(uv, 0.0, 1.0) ? clamp(textureLod(history, uv, 0.0).rgb, low, high) : now.rgb;
    } else {
        before = texelFetch(history, pixel, 0).rgb;
    }
    imageStore(shown, pixel, vec4(resolve.kept > 0.0 ? mix(now.rgb, before, resolve.kept) : now.rgb, now.a));
}
