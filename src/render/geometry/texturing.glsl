// A material's textures at a fragment. Their slots are in the order of TextureSlot.
#ifndef TEXTURING_GLSL
#define TEXTURING_GLSL

#include "render/geometry/geometry_data.h"
#include "render/context/view.glsl"

layout(binding = rasterSlot) uniform RasterBlock { FIRST_UNIFORM RasterData raster; };

// `u` and `v` are a texture's rows in TexturingData.
vec2 uvFrom(vec4 sets, vec4 u, vec4 v) {
    vec3 source = vec3(u.w == 0.0 ? sets.xy : sets.zw, 1);
    return vec2(dot(u.xyz, source), dot(v.xyz, source));
}

#ifdef COMPUTE_RASTER
#include "render/geometry/triangle_inputs.glsl"
#else
#include "render/geometry/fragment_inputs.glsl"
#endif

#define ROWS_OF(slot) texturing.uvRows[2 * (slot)], texturing.uvRows[2 * (slot) + 1]

vec4 lookUp(Map map, int slot) { return hasTexture(slot) ? sampleMap(map, ROWS_OF(slot)) : vec4(1); }

// Where a pixel spans many texels, it is kept as often as they cover it.
bool isCutOut(float alpha) {
    if (!hasHoles()) return false;
    float minified = hasTexture(0) ? saturate(mipLevelOf(baseColorMap, ROWS_OF(0)) + view.textureBias) * float(texturing.levelsHoldCoverage) : 0.0;
    float chance = fract(dither(ivec2(fragmentPlace().xy)) + float(vertexIds.z >> 8) / 16777216.0 + view.random.y);
    return alpha * texturing.opacity < mix(texturing.alphaCutoff, mix(0.002, 0.998, chance) * texturing.opacity, minified);
}

float coverageOf(float alpha) { return texturing.blend >= alphaBlend ? alpha * texturing.opacity : 1.0; }

#endif
