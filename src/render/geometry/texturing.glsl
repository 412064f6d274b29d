// A material's textures, in the order of TextureSlot.
#include "render/geometry/geometry_data.h"
#include "render/context/view.glsl"

layout(binding = rasterSlot) uniform RasterBlock { FIRST_UNIFORM RasterData raster; };
layout(binding = texturingSlot) uniform TexturingBlock { FIRST_UNIFORM TexturingData texturing; };
layout(binding = firstTextureSlot) uniform sampler2D baseColorMap;
layout(binding = firstTextureSlot + 1) uniform sampler2D emissionMap;
layout(binding = firstTextureSlot + 2) uniform sampler2D metalRoughMap;
layout(binding = firstTextureSlot + 3) uniform sampler2D normalMap;
layout(binding = firstTextureSlot + 4) uniform sampler2D occlusionMap;
layout(binding = firstTextureSlot + 5) uniform sampler2D specularMap;
layout(binding = firstTextureSlot + 6) uniform sampler2D transmissionMap;

layout(location = 0) in vec3 placedPosition;
layout(location = 1) in vec3 placedNormal;
layout(location = 2) in vec4 placedTangent;
layout(location = 3) in vec4 vertexUv;
layout(location = 4) in vec4 vertexColor;
layout(location = 5) flat in uvec3 vertexIds;

bool hasTexture(int slot) { return (kTextures & (1 << slot)) != 0; }

vec2 uvOf(vec4 u, vec4 v) {
    vec3 source = vec3(u.w == 0.0 ? vertexUv.xy : vertexUv.zw, 1);
    return vec2(dot(u.xyz, source), dot(v.xyz, source));
}

vec2 uvFor(int slot) { return uvOf(texturing.uvRows[2 * slot], texturing.uvRows[2 * slot + 1]); }

vec4 lookUp(sampler2D map, int slot) { return hasTexture(slot) ? texture(map, uvFor(slot), view.textureBias) : vec4(1); }

// Where a pixel spans many texels, it is kept as often as they cover it.
bool isCutOut(float alpha) {
    if (!kCutout) return false;
    float minified = hasTexture(0) ? saturate(textureQueryLod(baseColorMap, uvFor(0)).x + view.textureBias) * float(texturing.levelsHoldCoverage) : 0.0;
    float chance = fract(dither(ivec2(gl_FragCoord.xy)) + float(vertexIds.z >> 8) / 16777216.0 + view.random.y);
    return alpha * texturing.opacity < mix(texturing.alphaCutoff, mix(0.002, 0.998, chance) * texturing.opacity, minified);
}

float coverageOf(float alpha) { return texturing.blend >= alphaBlend ? alpha * texturing.opacity : 1.0; }
