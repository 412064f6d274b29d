// Projects the light along each probe's links onto harmonics.
#version 460
#include "render/gi/tables.glsl"
#include "render/shaderlib/harmonics.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DArray emitted;
layout(binding = 1, rgba32f) uniform writeonly image2DArray probes;
layout(binding = 2) uniform usampler2DArray radiances;
layout(binding = 3) uniform usampler2DArray links;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.y >= textureSize(links, 0).y) return;
    int pairs = textureSize(links, 0).z, index = 0;
    Harmonics sum = Harmonics(vec3(0), mat3(0), vec3[](vec3(0), vec3(0), vec3(0), vec3(0), vec3(0)));
    do {
        // A pair's rays are opposite, so they share their basis functions.
        uvec4 pair = texelFetch(links, ivec3(texel, index), 0);
        vec3 w = directionIn(pair.x), ahead = lightAlong(pair.xy, w, radiances, ~0u), behind = lightAlong(pair.zw, -w, radiances, ~0u);
        float basis[5] = quadraticBasis(w);
        sum.mean += ahead + behind;
        sum.linear += outerProduct(ahead - behind, w);
        [[unroll]] for (int i = 0; i < 5; ++i) sum.quadratic[i] += basis[i] * (ahead + behind);
    } while (++index < pairs);

    [[unroll]] for (int i = 0; i < harmonicCount; ++i) {
        vec3 term = i == 0 ? sum.mean : (i < 4 ? linearGain * sum.linear[max(i - 1, 0) % 3] : quadraticGains[max(i - 4, 0)] * sum.quadratic[max(i - 4, 0)]);
        imageStore(probes, ivec3(texel, i), texelFetch(emitted, ivec3(texel, i), 0) + vec4(term / float(2 * pairs), 0));
    }
}
