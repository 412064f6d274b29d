// Fractional spacing grows each new vertex out of an old one, so detail never pops.
#version 460
#include "render/geometry/terrain.glsl"
#include "render/shaderlib/constants.h"

layout(quads, fractional_odd_spacing) in;
layout(binding = rasterSlot) uniform RasterBlock { FIRST_UNIFORM RasterData raster; };
layout(location = 0) in vec2 firstCorner[];
layout(location = 0) out vec3 unitPoint;
layout(location = 1) out float onSkirt;

void main() {
    unitPoint = terrainPoint(firstCorner[0] + gl_TessCoord.xy);
    onSkirt = firstCorner[0] == clamp(firstCorner[0], vec2(0), terrain.patches - 1.0) ? 0.0 : 1.0;
    gl_Position = raster.clipFromRelative * vec4(terrain.corner + terrain.size * unitPoint, 1);
    if (kEdges) gl_Position.z *= 1.002;
}
