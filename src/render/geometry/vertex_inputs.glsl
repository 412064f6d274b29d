// The inputs that every vertex shader of a mesh shares.
#include "render/geometry/placement.glsl"

layout(binding = rasterSlot) uniform RasterBlock { FIRST_UNIFORM RasterData raster; };
layout(location = 0) in vec3 position;
layout(location = 1) in mat3x4 placementRows;
layout(location = 4) in vec3 lowTranslation;

vec3 placedVertex() { return placed(position, placementRows, lowTranslation, raster.origin); }
