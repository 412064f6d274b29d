// Stores each block's reflection or refraction, with its own distance from the camera, which is 0 if it has none.
#version 460
#include "render/paths/paths.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2DArray reflections;
layout(binding = distanceSlot) uniform sampler2D distances;

void main() {
    if (linearThread() >= wave.blockCount) return;
    ivec2 block = blockNumber(wave.firstBlock + linearThread());
    vec4 found = vec4(lightOfPath(linearThread()), sums[linearThread()].w);
    imageStore(reflections, ivec3(block, kRefracting), vec4(found.rgb, found.w < 0.0 ? 0.0 : texelFetch(distances, pickedPixel(block), 0).r));
}
