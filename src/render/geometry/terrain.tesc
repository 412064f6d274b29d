// Divides a patch until its error on screen is allowed. An edge's level comes from its two corners alone, so the
// patches on either side agree and leave no crack.
#version 460
#include "render/geometry/terrain.glsl"

layout(vertices = 1) out;
layout(location = 0) in vec2 patchPlace[];
layout(location = 1) in vec4 patchRoughness[];
layout(location = 0) out vec2 firstCorner[];

float levelAt(vec2 place, float roughness) {
    float reach = 0.7 * length(terrain.size.xz / terrain.patches);
    float nearest = max(length(terrain.corner + terrain.size * terrainPoint(place)) - reach, 1e-3 * reach);
    float allowed = terrain.allowedError + terrain.allowedErrorPerMetre * nearest;
    // Triangles stay a few times as wide as that error, however rough the land.
    return clamp(min(roughness * terrain.size.y, 0.4 * reach) / allowed, 1.0, float(finestLevel));
}

void main() {
    vec2 place = patchPlace[0];
    vec4 roughness = patchRoughness[0];
    vec4 corners = vec4(levelAt(place, roughness.x), levelAt(place + vec2(1, 0), roughness.y),
                        levelAt(place + vec2(0, 1), roughness.z), levelAt(place + 1.0, roughness.w));
    vec4 edges = max(corners.xxyz, corners.zyww);
    for (int i = 0; i < 4; ++i) gl_TessLevelOuter[i] = edges[i];
    gl_TessLevelInner[0] = gl_TessLevelInner[1] = max(edges.x, edges.z);
    firstCorner[gl_InvocationID] = place;
}
