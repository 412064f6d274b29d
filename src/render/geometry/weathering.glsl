// The device's side of trace/weathered_point.h.
#ifndef WEATHERING_GLSL
#define WEATHERING_GLSL

#include "render/context/view.glsl"
#include "render/geometry/geometry_data.h"
#include "render/geometry/material_table.glsl"

layout(binding = weatheringSlot) readonly buffer WeatheringBlock { WeatheringData weathering; };
layout(binding = weatheringTextureSlot) uniform sampler2D weatheringTexture;

// Metres. At a grazing angle it is between the pixel's width and its length.
float footprintAt(float t, vec3 direction, vec3 faceNormal) { return pixelWidthAt(min(t, 1e12)) * inversesqrt(max(abs(dot(direction, faceNormal)), 1e-3)); }

vec4 readAt(sampler2D map, vec2 uv, float span) { return textureLod(map, uv, log2(span * float(textureSize(map, 0).x) + 1e-9) + 0.5 * view.textureBias); }

vec4 weatheringAt(vec3 p, float footprint, int scale) {
    vec4 u = weathering.scales[2 * scale], v = weathering.scales[2 * scale + 1];
    return readAt(weatheringTexture, vec2(dot(u.xy, p.xz) + u.z, dot(v.xy, p.xz) + v.z), footprint * length(u.xy));
}

// One of the first four textures, from whichever of the ground and the terrain this is.
vec3 projected(sampler2D ofGround, sampler2D ofTerrain, int slot, int material, vec3 p, float footprint) {
    vec4 ground = weathering.ground, terrain = weathering.terrain;
    if ((kProjectedMaps & (1 << slot)) != 0 && material == groundMaterial) return readAt(ofGround, p.xz * ground.xy + ground.zw, footprint * abs(ground.x)).rgb;
    if ((kProjectedMaps & (16 << slot)) != 0 && material == weathering.terrainMaterial) return readAt(ofTerrain, p.xz * terrain.xy + terrain.zw, footprint * abs(terrain.x)).rgb;
    return slot == 3 ? vec3(0.5, 0.5, 1) : vec3(1);
}

Texel weathered(Texel texel, MaterialData material, vec3 p, float footprint) {
    if (!kGroundPattern && !ANY_MATERIAL_IS(wetMaterial)) return texel;
    vec4 fine = weatheringAt(p, footprint, 0) - 0.5, middle = weatheringAt(p, footprint, 1);
    if (kGroundPattern && texel.material == groundMaterial) {
        texel.color *= 1.0 + weathering.pattern * (0.3 * fine.r + vec3(0.42, 0.38, 0.32) * (middle.r - 0.5) + vec3(0.26, 0.22, 0.16) * (weatheringAt(p, footprint, 2).r - 0.5));
        texel.normal = normalize(texel.normal - 0.12 * weathering.pattern * vec3(fine.b, 0, fine.a));
    }
    if (hasKind(material.kind, wetMaterial)) {
        float damp = min(2.0 * material.wetness, 1.0), filled = 1.5 * material.wetness - 0.9;
        float puddle = (1.0 - smoothstep(filled - 0.06, filled + 0.06, middle.g + 0.15 * fine.r)) * smoothstep(0.97, 0.995, texel.faceNormal.y);
        texel.color *= 1.0 - 0.45 * damp * (1.0 - material.metallic);
        texel.roughness *= mix(1.0, 0.35, damp) * mix(1.0, 0.06, puddle);
        texel.normal = normalize(mix(texel.normal, texel.faceNormal, puddle));
    }
    return texel;
}

#endif
