// Blends neighbouring columns by 1, 2, 1, which cancels the pattern of their staggered shadow taps.
#version 460
#include "render/fog/columns.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1) uniform sampler3D lit;
layout(binding = 2, rgba32f) uniform writeonly image3D smoothed;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    ivec2 last = ivec2(grid.cells) - 1;
    int slices = columnOf(cell).slices, slice = 0;
    do {
        vec4 sum = vec4(0);
        [[unroll]] for (int i = 0; i < 9; ++i) {
            ivec2 offset = ivec2(i % 3, i / 3) - 1;
            sum += float((2 - abs(offset.x)) * (2 - abs(offset.y))) * texelFetch(lit, ivec3(clamp(cell + offset, ivec2(0), last), slice), 0);
        }
        imageStore(smoothed, ivec3(cell, slice), sum / 16.0);
    } while (++slice < slices);
}
