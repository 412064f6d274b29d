// Fills the G-buffer. Normals come from the height field, so shading does not change with the triangles.
#version 460
#include "render/geometry/gbuffer.glsl"
#include "render/geometry/terrain.glsl"
#include "render/shaderlib/noise.glsl"
#include "render/context/view.glsl"

layout(binding = slopesSlot) uniform sampler2D slopes;
layout(binding = drapeSlot) uniform sampler2D drape;
layout(location = 0) in vec3 unitPoint;
layout(location = 1) in float onSkirt;
layout(location = 0) out uvec4 code;
layout(location = 1) out uint instanceId;

const vec3 soil = vec3(0.09, 0.07, 0.05);

// Temperate mountains: meadow and forest, then tundra and snow, and rock wherever it is too steep to hold them.
// Also gives the height of crags and crowns, which the height field is too coarse to hold.
vec3 landCover(vec3 point, float steepness, float footprint, out float bump) {
    const float treeLine = 1250.0, snowLine = 1650.0;
    float broad = fractalNoise(point / 420.0, 3, 1u, footprint / 420.0), fine = fractalNoise(point / 70.0, 5, 2u, 2.0 * footprint / 70.0);
    float height = point.y + 55.0 * broad + 25.0 * fine;
    float wooded = smoothstep(-0.5, 0.1, broad + 0.4 * fine + 5.0 * (min(steepness, 0.45) - 0.2));
    vec3 color = mix(vec3(0.095, 0.135, 0.04), vec3(0.03, 0.056, 0.026), wooded);
    color = mix(color, vec3(0.15, 0.135, 0.065), smoothstep(treeLine - 130.0, treeLine + 70.0, height));
    float bare = steepness + 0.05 * (broad + fine) + 0.45 * smoothstep(treeLine, snowLine, height);
    color = mix(color, vec3(0.135, 0.13, 0.125), smoothstep(0.9, 1.2, bare)) * exp(0.07 * fine);
    color *= exp(0.16 * fractalNoise(point / 1.6, 5, 3u, 2.0 * footprint / 1.6));
    bump = fine;
    return mix(color, vec3(0.85, 0.87, 0.9), smoothstep(snowLine - 30.0, snowLine + 50.0, height - 450.0 * max(steepness - 0.75, 0.0)));
}

void main() {
    vec3 point = terrain.size * unitPoint, alongX = dFdx(point), alongY = dFdy(point);
    vec3 toEye = ORTHOGRAPHIC ? -view.rayCentre : -(terrain.corner + point);
    vec3 faceNormal = normalize(cross(alongY, alongX) + 1e-18 * toEye);
    vec2 slope = texture(slopes, tableUv(unitPoint.xz, vec2(textureSize(slopes, 0)))).xy * terrain.size.y / terrain.size.xz;
    vec3 normal = normalize(vec3(-slope.x, 1, -slope.y));

    vec3 color = kTextures != 0 ? texture(drape, unitPoint.xz, view.textureBias).rgb : vec3(1);
    if (kNaturalTerrain) {
        float bump;
        color = landCover(point + vec3(0, terrain.lowest, 0), length(slope), sqrt(length(alongX) * length(alongY)), bump);
        // The bump's gradient along the surface, from its change across the pixel (Mikkelsen 2010).
        vec3 acrossY = cross(alongY, normal), acrossX = cross(normal, alongX);
        float area = dot(alongX, acrossY), shortest = abs(area) / max(length(alongX), length(alongY));
        // Up close, and at a grazing angle, the change across a pixel is mostly rounding and aliasing.
        float trusted = smoothstep(0.05, 0.4, shortest) * smoothstep(0.05, 0.2, square(shortest) / abs(area));
        float metres = 3.2 * min(length(slope), 1.0) * (area != 0.0 ? trusted : 0.0);
        normal = normalize(normal - metres * (dFdx(bump) * acrossY + dFdy(bump) * acrossX) * area / (area * area + 1e-12));
    }
    if (onSkirt > 0.5) {
        normal = faceNormal;
        if (kNaturalTerrain || kTextures != 0) color = soil;
    }
    Texel texel = plainTexel(normal, uint(terrain.material));
    texel.color = kEdges ? 0.03 * color : color;
    texel.faceNormal = kEdges ? normal : faceNormal;
    instanceId = uint(terrain.instance + 1);
    code = packTexel(texel, false);
}
