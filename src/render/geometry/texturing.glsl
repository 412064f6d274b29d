// A material's textures, in the order of TextureSlot.
#include "render/geometry/geometry_data.h"
#include "render/medium/view.glsl"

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
layout(location = 5) flat in uint vertexMaterial;

bool hasTexture(int slot) { return (kTextures & (1 << slot)) != 0; }

vec2 uvFor(int slot) {
    vec4 u = texturing.uvRows[2 * slot], v = texturing.uvRows[2 * slot + 1];
    vec3 source = vec3(u.w == 0.0 ? vertexUv.xy : vertexUv.zw, 1);
    return vec2(dot(u.xyz, source), dot(v.xyz, source));
}

vec4 lookUp(sampler2D map, int slot) { return hasTexture(slot) ? texture(map, uvFor(slot), view.textureBias) : vec4(1); }

bool isCutOut(float alpha) { return kCutout && alpha * texturing.opacity < texturing.alphaCutoff; }

float coverageOf(float alpha) { return texturing.blend >= alphaBlend ? alpha * texturing.opacity : 1.0; }
