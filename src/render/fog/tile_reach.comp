// The farthest distance seen in each column of froxels.
#version 460
#include "render/fog/froxels.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0, r32f) uniform writeonly image2D reach;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    vec2 side = view.size / (grid.cells - 1.0);
    ivec2 first = ivec2(max(vec2(cell) - 0.5, 0.0) * side), end = ivec2(min(ceil((vec2(cell) + 0.5) * side), view.size));
    float farthest = 0.0;
    for (int y = first.y; y < end.y; ++y) {
        // Four reads at once, as a GPU waits for each turn of the loop.
        for (int x = first.x; x < end.x; x += 4) {
            [[unroll]] for (int i = 0; i < 4; ++i) farthest = max(farthest, texelFetch(distances, ivec2(min(x + i, end.x - 1), y), 0).r);
        }
    }
    imageStore(reach, cell, vec4(farthest));
}
