// The bounced light on a surface, in a form that a few pixels can share.
#ifndef SURFACE_LIGHT_GLSL
#define SURFACE_LIGHT_GLSL

#include "render/gi/probes.glsl"

struct SurfaceLight {
    vec3 diffuse;  // irradiance over pi is this x (1 + lean . normal)
    vec3 lean;
    vec3 glossy;  // the lobe holds this, and a share of what it would hold in the open
    float openShare;
    float spacing;
};

SurfaceLight surfaceLightAt(vec3 p, vec3 toEye, vec3 faceNormal, vec3 normal, float roughness) {
    Ambient open = ambientAt(p, false);
    Surroundings around = surroundingsAt(p, 0.12 * faceNormal + 0.08 * toEye, open);
    vec3 diffuse = max(diffuseFrom(around.light, normal), 0.02 * around.light.mean);
    vec3 lean = (2.0 / 3.0) * luma * around.light.linear / (luminanceOf(around.light.mean) + 1e-30);
    lean *= min(0.8 * inversesqrt(dot(lean, lean) + 1e-9), 1.0);

    // Harmonics have no detail, so the open's own is kept as far as the lobe is open and no brighter than they allow.
    vec3 axis = normalize(mix(reflect(-toEye, normal), normal, 0.9 * square(roughness)));
    vec2 moments = mix(vec2(0.85, 0.55), vec2(2.0 / 3.0, 0.25), roughness);
    vec3 here = max(blurred(around.light, axis, moments.x, moments.y), 0.5 * blurred(around.light, axis, 2.0 / 3.0, 0.25));
    vec3 there = blurred(harmonicsOf(open), axis, moments.x, moments.y);
    float share = min(smoothstep(0.1, 0.8, dot(around.open, vec4(0.8 * axis, 1))), luminanceOf(here) / (luminanceOf(there) + 1e-30));
    return SurfaceLight(diffuse / (1.0 + dot(lean, normal)), lean, max(here - share * there, 0.0), share, around.spacing);
}

#endif
