// Turns a host's depth into distances along the pixels' rays, and its colour into cd/m2.
#version 460
#include "atmosphere/host_block.glsl"
#include "render/context/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D colors;
layout(binding = 1) uniform sampler2D depths;
layout(binding = 2, r32f) uniform writeonly image2D distances;
layout(binding = 3, rgba32f) uniform writeonly image2D surfaces;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    Ray ray = pixelRay(pixel);
    float depth = texelFetch(depths, pixel + host.offset, 0).r;
    vec4 plane = host.clipZ - depth * host.clipW, color = texelFetch(colors, pixel + host.offset, 0);
    float t = -dot(plane, vec4(ray.origin, 1)) / dot(plane.xyz, ray.direction);
    imageStore(distances, pixel, vec4(depth != host.farDepth && abs(t) < skyDistance ? abs(t) : skyDistance));
    imageStore(surfaces, pixel, vec4(min(color.rgb / host.preExposure, 1e25), color.a));
}
