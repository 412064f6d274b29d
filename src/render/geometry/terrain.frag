// Fills the G-buffer. Normals come from the height field, so shading does not change with the triangles.
#version 460
#include "render/geometry/gbuffer.glsl"
#include "render/geometry/terrain.glsl"
#include "render/geometry/land_cover.glsl"
#include "render/context/view.glsl"

layout(binding = slopesSlot) uniform sampler2D slopes;
layout(binding = drapeSlot) uniform sampler2D drape;
layout(location = 0) in vec3 unitPoint;
layout(location = 1) in float onSkirt;
layout(location = 0) out uvec4 code;
layout(location = 1) out uint instanceId;

void main() {
    vec3 point = terrain.size * unitPoint, alongX = dFdx(point), alongY = dFdy(point);
    vec3 toEye = ORTHOGRAPHIC ? -view.rayCentre : -(terrain.corner + point);
    vec3 faceNormal = normalize(cross(alongY, alongX) + 1e-18 * toEye);
    vec2 slope = texture(slopes, tableUv(unitPoint.xz, vec2(textureSize(slopes, 0)))).xy * terrain.size.y / terrain.size.xz;
    vec3 normal = normalize(vec3(-slope.x, 1, -slope.y));

    vec3 color = kTextures != 0 ? texture(drape, unitPoint.xz, view.textureBias).rgb : vec3(1);
    if (onSkirt > 0.5) {
        normal = faceNormal;
        if (kNaturalTerrain || kTextures != 0) color = soil;
    }
    mat2 turn = mat2(terrain.xAxis, -terrain.xAxis.y, terrain.xAxis.x);
    normal.xz = turn * normal.xz;
    faceNormal.xz = turn * faceNormal.xz;
    Texel texel = plainTexel(normal, uint(terrain.material));
    texel.color = kEdges ? 0.03 * color : color;
    // This tells land_cover.comp where to work.
    if (kNaturalTerrain && onSkirt <= 0.5) texel.occlusion = 0.0;
    texel.faceNormal = kEdges ? normal : faceNormal;
    instanceId = uint(terrain.instance + 1);
    code = packTexel(texel, false);
}
