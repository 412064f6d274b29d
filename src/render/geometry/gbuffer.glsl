// One 128-bit texel a pixel. It holds what varies over a surface; the material table holds the factors, exactly.
#ifndef GBUFFER_GLSL
#define GBUFFER_GLSL

#include "render/shaderlib/classic.glsl"
#include "render/shaderlib/maths.glsl"

struct Texel {
    vec3 color;
    float occlusion;  // or a blended surface's alpha or transmission
    vec3 emission;    // or its specular map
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

// Without a map for metallic, its bits go to the normal.
uvec4 packTexel(Texel texel, bool mapsMetal) {
    return uvec4(packUnorm4x8(vec4(storedColor(texel.color), texel.occlusion)),
                 packUnorm4x8(vec4(storedColor(texel.emission), texel.roughness)),
                 mapsMetal ? packDirection(texel.normal, 12) | packUnorm4x8(vec4(0, 0, 0, texel.metallic)) : packDirection(texel.normal, 16),
                 packDirection(texel.faceNormal, 8) | (texel.material << 16));
}

uint materialOf(uvec4 code) { return code.w >> 16; }

vec3 faceNormalOf(uvec4 code) { return unpackDirection(code.w, 8); }

Texel unpackTexel(uvec4 code, bool mapsMetal) {
    vec4 color = unpackUnorm4x8(code.x), emission = unpackUnorm4x8(code.y);
    return Texel(loadedColor(color.rgb), color.a, loadedColor(emission.rgb), emission.a,
                 unpackDirection(code.z, mapsMetal ? 12 : 16), mapsMetal ? unpackUnorm4x8(code.z).a : 1.0, faceNormalOf(code), materialOf(code));
}

#endif
