// The farthest distance seen in each column of froxels.
#version 460
#include "render/fog/froxels.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0, r32f) uniform writeonly image2D reach;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    ivec2 first = ivec2(vec2(cell) * view.size / grid.cells);
    ivec2 end = min(ivec2(ceil(vec2(cell + 1) * view.size / grid.cells)), ivec2(view.size));
    float farthest = 0.0;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) farthest = max(farthest, texelFetch(distances, ivec2(x, y), 0).r);
    }
    imageStore(reach, cell, vec4(farthest));
}
