// Starts a path in the mirror direction of each block whose surface is smooth.
#version 460
#include "render/paths/primary.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    int index = linearThread();
    if (index >= wave.blockCount) return;
    int number = wave.firstBlock + index;
    ivec2 block = blockNumber(number);
    Primary primary = primaryAt(pickedPixel(block));
    Bsdf bsdf = primary.bsdf;
    bool mirrors = hasKind(bsdf.kind, mirroringMaterial);
    bool sent = primary.t < skyDistance && (mirrors || (isPbr(bsdf.kind) && bsdf.roughness < gatheredRoughness));
    sums[index] = vec4(0, 0, 0, sent ? skyDistance : -1.0);
    if (!sent) return;
    uint seed = scrambled(uint(number) + scrambled(uint(wave.pattern) + scrambled(~uint(wave.seed))));
    bsdf.roughness = mirrors ? 0.0 : bsdf.roughness;
    // Each block steps evenly through the samples, from a start of its own.
    vec3 u = fract(vec3(dither(block), dither(block.yx * ivec2(1, 3)), dither(block * ivec2(3, 1))) +
                   float((wave.pattern + 61 * wave.seed) & 1023) * vec3(0.81917251, 0.67104361, 0.54970048));
    vec3 direction = sampleDirection(bsdf, true, u.xy);
    sendPath(0, PathData(vec3(1), index, 0.0, bsdf.roughness, 0.0, int(seed)), primary.origin, aboveFace(direction, primary.faceNormal), u.z);
}
