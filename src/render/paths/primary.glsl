// The surface that a pixel shows, as the start of a path.
#ifndef PRIMARY_GLSL
#define PRIMARY_GLSL

#include "render/geometry/pixel_surface.glsl"
#include "render/paths/paths.glsl"
#include "render/shaderlib/bsdf_sampling.glsl"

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
    PixelSurface surface = surfaceAt(pixel, ray, t, true);
    // What is drawn may be a simplified level, which lies inside the full mesh.
    bool onTerrain = texelFetch(instanceIds, pixel, 0).r == uint(wave.terrainId);
    float pixels = (onTerrain ? 3.0 : (hasKind(surface.bsdf.kind, bendingMaterial) ? 0.02 : 1.5 * view.meshError)) + (EQUIRECT ? 0.5 : 0.0);
    float slack = pixels * pixelWidthAt(near) + 1e-5 * near + wave.epsilon;
    vec3 p = pointOn(ray, near);
    return Primary(t, p, p + slack * (surface.texel.faceNormal - ray.direction), surface.texel.faceNormal, surface.bsdf);
}

bool passesBehind(Primary primary, vec3 direction) { return takesLightFromBehind(primary.bsdf) && dot(direction, primary.bsdf.normal) < 0.0; }

// On the side of the surface that a ray leaves by.
vec3 originToward(Primary primary, vec3 direction) {
    return passesBehind(primary, direction) ? primary.p - distance(primary.p, primary.origin) * primary.faceNormal : primary.origin;
}

// A shading normal may send a ray into its own face.
vec3 aboveFace(vec3 direction, vec3 faceNormal) {
    return normalize(direction + max(0.02 - dot(direction, faceNormal), -2.0 * dot(direction, faceNormal)) * faceNormal * step(dot(direction, faceNormal), 0.02));
}

void sendFrom(Primary primary, PathData path, vec3 direction, float chance) {
    sendPath(0, path, originToward(primary, direction), aboveFace(direction, passesBehind(primary, direction) ? -primary.faceNormal : primary.faceNormal), chance);
}

#endif
