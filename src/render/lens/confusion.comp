// The running mean of each pixel's circle of confusion: its radius, negative in front of the focus, and its size.
#version 460
#include "render/context/view.glsl"
#include "render/lens/lens_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer LensBlock { LensData lens; };
layout(binding = 1, rgba32f) uniform image2D circles;
layout(binding = distanceSlot) uniform sampler2D distances;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    float radius = lens.farBlur * (1.0 - lens.focus / (texelFetch(distances, pixel, 0).r * axialShare(pixelRay(pixel))));
    ACCUMULATE(circles, pixel, vec4(radius, abs(radius), 0, 0));
}
