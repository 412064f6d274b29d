// Makes each probe a weighted mean of some others, by a table of cache/probe_mixes.h.
#version 460
#include "render/gi/tables.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DArray probes;
layout(binding = 1, rgba32f) uniform writeonly image2DArray mixed;
layout(binding = 2) uniform usampler2DArray mixes;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.y >= imageSize(mixed).y) return;
    vec4 sums[harmonicCount];
    [[unroll]] for (int i = 0; i < harmonicCount; ++i) sums[i] = vec4(0);
    float total = 1e-20;
    int layer = 0;
    do {
        uint part = texelFetch(mixes, ivec3(texel, layer), 0).r;
        float weight = float(int(part >> indexBits));
        [[unroll]] for (int i = 0; i < harmonicCount; ++i) sums[i] += weight * texelFetch(probes, texelOf(part & indexMask, i), 0);
        total += weight;
    } while (++layer < mostMixed);
    [[unroll]] for (int i = 0; i < harmonicCount; ++i) imageStore(mixed, ivec3(texel, i), sums[i] / total);
}
