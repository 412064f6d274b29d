// Divides the light that got through by all that might have, over the blocks near each that lie on its own surface.
#version 460
#include "render/gi/occlusion.glsl"
#include "render/paths/paths.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DArray raw;
layout(binding = 1, rgba32f) uniform writeonly image2DArray ratios;

void main() {
    const int side = 5;
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, wave.blocks))) return;
    vec3 normal = unpackDirection(floatBitsToUint(texelFetch(raw, ivec3(block, 0), 0).a), 8);
    float t = texelFetch(raw, ivec3(block, 2), 0).a;
    float perMetre = 1.0 / (float(wave.blockSide) * depthTolerance(t, pixelRay(pickedPixel(block)).direction, normal) + 1e-20);
    vec3 sums[areaShadowLayers] = vec3[](vec3(0), vec3(0), vec3(0), vec3(0));
    int tap = 0;
    do {
        ivec2 offset = ivec2(tap % side, tap / side) - side / 2, other = clamp(block + offset, ivec2(0), wave.blocks - 1);
        vec4 found[areaShadowLayers];
        [[unroll]] for (int layer = 0; layer < areaShadowLayers; ++layer) found[layer] = texelFetch(raw, ivec3(other, layer), 0);
        float alike = smoothstep(0.5, 0.9, dot(normal, unpackDirection(floatBitsToUint(found[0].a), 8))) * saturate(2.5 - abs(found[2].a - t) * perMetre);
        [[unroll]] for (int layer = 0; layer < areaShadowLayers; ++layer) sums[layer] += (alike + 1e-4) * exp(-0.2 * dot(vec2(offset), vec2(offset))) * found[layer].rgb;
    } while (++tap < side * side);
    // Where no ray had anything to find, the lamps are at the horizon.
    vec3 diffuse = (sums[0] + 1e-25) / (sums[1] + 1e-25);
    imageStore(ratios, ivec3(block, 0), vec4(diffuse, t));
    imageStore(ratios, ivec3(block, 1), vec4((sums[2] + 1e-5 * sums[0] + 1e-25) / (sums[3] + 1e-5 * sums[1] + 1e-25), t));
}
