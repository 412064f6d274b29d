// How far the farthest pixel of each block sees.
#version 460

#include "render/context/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0, r32f) uniform writeonly image2D reaches;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, imageSize(reaches)))) return;
    int side = int(view.cloudBlockSide);
    float farthest = 0.0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) farthest = max(farthest, texelFetch(distances, min(block * side + ivec2(x, y), ivec2(view.size) - 1), 0).r);
    }
    imageStore(reaches, block, vec4(farthest));
}
