// Stores what each block's two rays stood for and what got through, with its face and its distance.
#version 460
#include "render/paths/paths.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer Starts { vec4 starts[]; };
layout(binding = 1, rgba32f) uniform writeonly image2DArray raw;
layout(binding = visibilitiesSlot) readonly buffer Visibilities { vec4 visibilities[]; };

void main() {
    int index = linearThread();
    if (index >= wave.blockCount) return;
    ivec2 block = blockNumber(wave.firstBlock + index);
    [[unroll]] for (int lobe = 0; lobe < 2; ++lobe) {
        vec4 start = starts[2 * index + lobe];
        imageStore(raw, ivec3(block, 2 * lobe), vec4(start.rgb * visibilities[shadowRaysPerPath * index + lobe].rgb, start.a));
        imageStore(raw, ivec3(block, 2 * lobe + 1), start);
    }
}
