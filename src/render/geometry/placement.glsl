// The inputs that every vertex shader shares. Instances are placed relative to the view's origin.
#include "render/geometry/geometry_data.h"

layout(binding = rasterSlot) uniform RasterBlock { FIRST_UNIFORM RasterData raster; };
layout(location = 0) in vec3 position;
layout(location = 1) in mat3x4 placementRows;
