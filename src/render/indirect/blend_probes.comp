// Blends each probe with its neighbours, against noise. Only opposite pairs count, so an even gradient stays.
#version 460
#include "render/indirect/tables.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DArray probes;
layout(binding = 1, rgba32f) uniform writeonly image2DArray blended;
layout(binding = 2) uniform isampler2DArray neighbours;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    if (texel.y >= imageSize(blended).y) return;
    ivec3 before = texelFetch(neighbours, ivec3(texel.xy, 0), 0).xyz, after = texelFetch(neighbours, ivec3(texel.xy, 1), 0).xyz;
    vec4 own = texelFetch(probes, texel, 0), sum = own;
    float count = 1.0;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        vec4 both = texelFetch(probes, texelOf(uint(max(before[axis], 0)), texel.z), 0) + texelFetch(probes, texelOf(uint(max(after[axis], 0)), texel.z), 0);
        bool paired = min(before[axis], after[axis]) >= 0;
        sum += paired ? both : vec4(0);
        count += paired ? 2.0 : 0.0;
    }
    imageStore(blended, texel, sum / count);
}
