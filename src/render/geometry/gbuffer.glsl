// One 128-bit texel a pixel. It holds what varies over a surface; the material table holds the factors, exactly.
#ifndef GBUFFER_GLSL
#define GBUFFER_GLSL

#include "render/medium/maths.glsl"

struct Texel {
    vec3 color;
    float occlusion;
    vec3 emission;
    float roughness;
    vec3 normal;
    float metallic;
    vec3 faceNormal;
    uint material;
};

Texel plainTexel(vec3 normal, uint material) { return Texel(vec3(1), 1.0, vec3(1), 1.0, normal, 1.0, normal, material); }

// Octahedral, on an odd number of steps so that the axes are exact.
uint packDirection(vec3 v, int bits) {
    uvec2 steps = uvec2(round((octahedralOf(v) + 1.0) * float((1 << (bits - 1)) - 1)));
    return steps.x | (steps.y << bits);
}

vec3 unpackDirection(uint code, int bits) {
    vec2 v = vec2(ivec2(uvec2(code, code >> bits) & uint((1 << bits) - 1))) / float((1 << (bits - 1)) - 1) - 1.0;
    return directionOfOctahedral(v);
}

uvec4 packTexel(Texel texel) {
    return uvec4(packUnorm4x8(vec4(sqrt(max(texel.color, 0.0)), texel.occlusion)),
                 packUnorm4x8(vec4(sqrt(texel.emission), texel.roughness)),
                 packDirection(texel.normal, 12) | packUnorm4x8(vec4(0, 0, 0, texel.metallic)),
                 packDirection(texel.faceNormal, 8) | (texel.material << 16));
}

vec3 faceNormalOf(uvec4 code) { return unpackDirection(code.w, 8); }

Texel unpackTexel(uvec4 code) {
    vec4 color = unpackUnorm4x8(code.x), emission = unpackUnorm4x8(code.y);
    return Texel(color.rgb * color.rgb, color.a, emission.rgb * emission.rgb, emission.a, unpackDirection(code.z, 12),
                 unpackUnorm4x8(code.z).a, faceNormalOf(code), code.w >> 16);
}

#endif
