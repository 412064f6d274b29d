// Sums the light along each block's paths from the fog, and what the probes would have given for it.
#version 460
#include "render/paths/paths.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer Starts { vec4 starts[]; };  // the probes' weighted light, and the weight; the emitters' light
layout(binding = 1, rgba32f) uniform writeonly image2DArray checks;
layout(binding = surroundSlot) uniform sampler2DArray before;
layout(binding = lightTreeSlot) readonly buffer KeptBlock { float kept; };
layout(binding = visibilitiesSlot) readonly buffer Visibilities { vec4 visibilities[]; };

void main() {
    if (linearThread() >= wave.blockCount) return;
    vec3 traced = vec3(0), probed = vec3(0);
    int index = linearThread() * wave.pathsPerBlock, end = index + wave.pathsPerBlock;
    do {
        probed += starts[2 * index].rgb;
        traced += starts[2 * index].w * (lightOfPath(wave.firstPath + index) + starts[2 * index + 1].rgb * visibilities[shadowRaysPerPath * (wave.firstPath + index)].rgb);
    } while (++index < end);
    ivec2 block = blockNumber(wave.firstBlock + linearThread());
    if (kept > 0.0) {
        traced += kept * texelFetch(before, ivec3(block, 0), 0).rgb;
        probed += kept * texelFetch(before, ivec3(block, 1), 0).rgb;
    }
    imageStore(checks, ivec3(block, 0), vec4(max(traced, 0.0), 0));
    imageStore(checks, ivec3(block, 1), vec4(probed, 0));
}
