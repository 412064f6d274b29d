// Fills a host's map of the clouds' shadow.
#version 460

#include "atmosphere/host_data.h"
#include "render/sky/cloud_shadows.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer MapBlock { CloudShadowMapData map; };
layout(binding = 1) uniform writeonly image2D shares;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, map.size))) return;
    vec4 p = map.relativeFromClip * vec4(2.0 * (vec2(texel) + 0.5) / vec2(map.size) - 1.0, 0.5, 1);
    imageStore(shares, texel, vec4(cloudShadowAt(map.beam, p.xyz / p.w).direct));
}
