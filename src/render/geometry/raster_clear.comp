// Empties the compute rasteriser's keys and its list of bands.
#version 460

#include "render/context/view.glsl"
#include "render/geometry/compute_raster_data.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = rasterKeysSlot) writeonly buffer Keys { uvec2 keys[]; };
layout(binding = rasterBandsSlot) writeonly buffer Bands { int bandCount; };
layout(binding = rasterTargetSlot) readonly buffer Target { RasterTargetData target; };

void main() {
    int threads = 64 * int(gl_NumWorkGroups.x * gl_NumWorkGroups.y);
    for (int index = linearThread(); index < target.size.x * target.size.y; index += threads) keys[index] = uvec2(0);
    if (linearThread() == 0) bandCount = 0;
}
