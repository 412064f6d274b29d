// Spreads each pixel over its circle of confusion, by gathering the neighbours whose circles reach it.
#version 460
#include "render/context/view.glsl"
#include "render/lens/lens_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer LensBlock { LensData lens; };
layout(binding = 1) uniform sampler2D circles;
layout(binding = 2) uniform sampler2D picture;
layout(binding = 3, rgba32f) uniform writeonly image2D blurred;

// Its place in depth, and its radius.
vec2 circleAt(vec2 uv) {
    vec2 circle = lens.share * textureLod(circles, uv, 0.0).xy;
    return vec2(circle.x, min(circle.y, lens.widest));
}

void main() {
    const int probes = 12, mostTaps = 96;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    vec2 uv = (vec2(pixel) + 0.5) / view.size, own = circleAt(uv);
    float reach = own.y, turn = dither(pixel);
    int tap = 0;
    do {
        vec2 offset = vogelDisc(tap, probes, turn) * (float(tap + 1) / float(probes) * lens.widest), other = circleAt(uv + offset / view.size);
        reach = other.x < own.x && other.y > length(offset) ? max(reach, other.y) : reach;
    } while (++tap < probes);

    int taps = clamp(int(4.0 * square(reach)), 1, mostTaps);
    float total = 1.0 / (pi * max(square(own.y), 0.25)), area = square(reach) / float(taps);
    vec4 sum = total * texelFetch(picture, pixel, 0);
    tap = 0;
    do {
        vec2 offset = vogelDisc(tap, taps, 0.0) * (reach + 0.5), other = circleAt(uv + offset / view.size);
        // What lies behind a sharper pixel cannot spread over it.
        float radius = other.x > own.x ? min(other.y, 2.0 * own.y) : other.y;
        float weight = tap < taps ? area * saturate(radius + 0.5 - length(offset)) * smoothstep(0.3, 0.6, radius) / max(square(radius), 0.25) : 0.0;
        sum += weight * textureLod(picture, uv + offset / view.size, 0.0);
        total += weight;
    } while (++tap < taps);
    imageStore(blurred, pixel, sum / total);
}
