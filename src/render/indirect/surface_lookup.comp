// Looks up the probes for one pixel of each block.
#version 460
#include "render/indirect/lookups.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;
layout(binding = 0, rgba32ui) uniform writeonly uimage2DArray found;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, imageSize(found).xy))) return;
    ivec2 pixel = min(block * gatherStride + placeInBlock(), ivec2(view.size) - 1);
    Ray ray = pixelRay(pixel);
    float t = texelFetch(distances, pixel, 0).r;
    vec3 normal = faceNormalOf(texelFetch(gbuffer, pixel, 0));
    SurfaceLight light = surfaceLightAt(pointOn(ray, min(t, 1e12)), -ray.direction, normal, normal, 0.4);
    imageStore(found, ivec3(block, 0), floatBitsToUint(vec4(light.diffuse, t)));
    vec3 glossy = light.glossy / (luminanceOf(light.diffuse) + 1e-30);
    imageStore(found, ivec3(block, 1), uvec4(packSnorm4x8(vec4(light.lean, light.openShare)), packSnorm4x8(vec4(normal, 0)),
                                             packUnorm4x8(vec4(sqrt(glossy / brightestGloss), 0)), floatBitsToUint(light.spacing)));
}
