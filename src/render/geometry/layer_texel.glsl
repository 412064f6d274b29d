// A second 128-bit texel, for the pixels whose material has maps of its layers. shading/materials.cpp packs one too.
#ifndef LAYER_TEXEL_GLSL
#define LAYER_TEXEL_GLSL

#include "render/geometry/gbuffer.glsl"
#include "render/shaderlib/sampling.glsl"

struct LayerTexel {
    vec4 shares;  // of the coat, its roughness, the sheen's roughness, and translucency
    vec3 sheen, backColor;
    float iridescence, thickness, anisotropy;
    vec3 tangent, coatNormal;
};

uint packColor(vec3 color) {
    uvec3 steps = uvec3(round(sqrt(color) * vec3(31, 63, 31)));
    return steps.r | steps.g << 5 | steps.b << 11;
}

vec3 unpackColor(uint code) {
    vec3 root = vec3(uvec3(code, code >> 5, code >> 11) & uvec3(31, 63, 31)) / vec3(31, 63, 31);
    return root * root;
}

// The tangent is an angle about `normal`, which must be as the G-buffer gives it back.
uvec4 packLayers(LayerTexel texel, vec3 normal) {
    vec2 tangent = (texel.tangent * basisRound(normal)).xy;
    float halfTurns = fract(atan(tangent.y, tangent.x + 1e-20) / pi);
    return uvec4(packUnorm4x8(texel.shares), packColor(texel.sheen) | packColor(texel.backColor) << 16,
                 packUnorm4x8(vec4(texel.iridescence, texel.thickness, texel.anisotropy, halfTurns)), packDirection(texel.coatNormal, 16));
}

LayerTexel unpackLayers(uvec4 code, vec3 normal) {
    vec4 more = unpackUnorm4x8(code.z);
    return LayerTexel(unpackUnorm4x8(code.x), unpackColor(code.y), unpackColor(code.y >> 16), more.x, more.y, more.z,
                      basisRound(normal) * vec3(onCircle(0.5 * more.w), 0), unpackDirection(code.w, 16));
}

#endif
