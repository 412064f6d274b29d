// The surface that a pixel shows, as the start of a path.
#ifndef PRIMARY_GLSL
#define PRIMARY_GLSL

#include "render/geometry/material_table.glsl"
#include "render/paths/paths.glsl"
#include "render/shaderlib/bsdf.glsl"

layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;
layout(binding = instanceIdsSlot) uniform usampler2D instanceIds;

struct Primary {
    float t;
    vec3 p;
    vec3 origin;  // clear of the surface that rays meet
    vec3 faceNormal;
    Bsdf bsdf;
};

Primary primaryAt(ivec2 pixel) {
    Ray ray = pixelRay(pixel);
    float t = texelFetch(distances, pixel, 0).r, near = min(t, 1e12);
    uvec4 code = t < skyDistance ? texelFetch(gbuffer, pixel, 0) : uvec4(0);
    MaterialData material = materialNumber(int(materialOf(code)));
    Texel texel = unpackTexel(code, hasKind(material.kind, mappedMetal));
    // What is drawn may be a simplified level, which lies inside the full mesh.
    bool onTerrain = texelFetch(instanceIds, pixel, 0).r == uint(wave.terrainId);
    float pixels = (onTerrain ? 3.0 : 1.5 * view.meshError) + (EQUIRECT ? 0.5 : 0.0);
    float slack = pixels * pixelWidthAt(near) + 1e-5 * near + wave.epsilon;
    vec3 p = pointOn(ray, near);
    vec3 normal = dot(texel.normal, ray.direction) < 0.0 ? texel.normal : texel.faceNormal;
    return Primary(t, p, p + slack * (texel.faceNormal - ray.direction), texel.faceNormal,
                   bsdfOf(textured(material, texel), normal, -ray.direction));
}

// A shading normal may send a ray into its own face.
vec3 aboveFace(vec3 direction, vec3 faceNormal) {
    return normalize(direction + max(0.02 - dot(direction, faceNormal), -2.0 * dot(direction, faceNormal)) * faceNormal * step(dot(direction, faceNormal), 0.02));
}

#endif
