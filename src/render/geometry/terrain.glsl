// What the terrain's shaders share. A place is in patches from the north-west corner.
#include "render/geometry/geometry_data.h"
#include "render/shaderlib/maths.glsl"

layout(binding = terrainSlot) uniform TerrainBlock { FIRST_UNIFORM TerrainData terrain; };
layout(binding = heightsSlot) uniform sampler2D heights;

// In the unit cube. A ring of patches lies outside the terrain, and hangs from its edge as a skirt.
vec3 terrainPoint(vec2 place) {
    vec2 inside = clamp(place, vec2(0), terrain.patches), outside = abs(place - inside), uv = inside / terrain.patches;
    float height = textureLod(heights, tableUv(uv, vec2(textureSize(heights, 0))), 0.0).r;
    return vec3(uv.x, height * (1.0 - max(outside.x, outside.y)), uv.y);
}
