// Sums the light along the rays of cache/fog_rays.h, and what the probes would have given for it.
#version 460
#include "render/gi/probes.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2DArray sums;
layout(binding = 1) uniform sampler2DArray points;
layout(binding = 2) uniform usampler2DArray radiances;
layout(binding = 3) uniform usampler2DArray links;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, imageSize(sums).xy))) return;
    vec3 traced = vec3(0), probed = vec3(0);
    int i = 0;
    do {
        vec4 place = texelFetch(points, ivec3(cell, fogPointFields * i), 0), lobe = texelFetch(points, ivec3(cell, fogPointFields * i + 1), 0);
        vec3 light = fogLightAt(place.xyz, lobe.xyz, lobe.w), otherwise = kIndirect ? light : vec3(0);
        probed += place.w * light;
        traced += place.w * (texelFetch(points, ivec3(cell, fogPointFields * i + 2), 0).rgb +
                             0.25 * (lightOfPair(texelFetch(links, ivec3(cell, 2 * i), 0), radiances, otherwise) +
                                     lightOfPair(texelFetch(links, ivec3(cell, 2 * i + 1), 0), radiances, otherwise)));
    } while (++i < fogPoints);
    imageStore(sums, ivec3(cell, 0), vec4(traced, 0));
    imageStore(sums, ivec3(cell, 1), vec4(probed, 0));
}
