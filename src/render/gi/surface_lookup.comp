// Looks up the probes for one pixel of each block.
#version 460
#include "render/gi/lookups.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;
layout(binding = 0, rgba32ui) uniform writeonly uimage2DArray found;

void main() {
    // The lobe is left to the pixels, and harmonics hardly tell one from another.
    const float usualRoughness = 0.4;
    ivec2 block = ivec2(gl_GlobalInvocationID.xy), pixel = pixelOfBlock(block);
    if (any(greaterThanEqual(block, imageSize(found).xy))) return;
    Ray ray = pixelRay(pixel);
    float t = texelFetch(distances, pixel, 0).r;
    uvec4 code = texelFetch(gbuffer, pixel, 0);
    vec3 normal = t < skyDistance ? faceNormalOf(code) : -ray.direction;
    Lookup lookup = Lookup(surfaceLightAt(pointOn(ray, t < skyDistance ? t : 0.0), -ray.direction, normal, normal, usualRoughness), t, normal);
    STORE_LOOKUP(found, block, lookup);
}
