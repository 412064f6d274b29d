// Fills a shadow map from the keys.
#version 460

#include "render/geometry/compute_raster_data.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = rasterKeysSlot) readonly buffer Keys { uvec2 keys[]; };
layout(binding = rasterTargetSlot) readonly buffer Target { RasterTargetData target; };
layout(binding = 1, r32f) uniform writeonly image2DArray maps;
layout(binding = 2) readonly buffer LayerBlock { int layer; };

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, target.size))) return;
    uint nearness = keys[texel.y * target.size.x + texel.x].y;
    imageStore(maps, ivec3(texel, layer), vec4(nearness == 0u ? 1.0 : uintBitsToFloat(~nearness)));
}
