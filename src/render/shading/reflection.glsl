// How a surface reflects: glTF's GGX lobe over a diffuse one that gets only the light the first lets in and out.
#ifndef REFLECTION_GLSL
#define REFLECTION_GLSL

#include "render/medium/view.glsl"
#include "render/shading/material_data.h"

layout(binding = albedoTableSlot) uniform sampler2D albedoTable;

// All that does not depend on the light.
struct Reflector {
    vec3 normal;
    vec3 toEye;
    float eyeCosine;
    float roughness;
    float gloss;          // 0 for Lambert
    vec3 reflectance;     // F0
    vec3 specularAlbedo;  // toward the eye
    vec3 diffuseAlbedo;
    vec4 entering;        // the fit of 1 - A(n.l), over its mean
};

Reflector reflectorOf(vec3 base, float metallic, float roughness, vec3 normal, vec3 toEye) {
    float cosine = clamp(dot(normal, toEye), 1e-3, 1.0);
    if (!kSpecular || roughness < 0.0) return Reflector(normal, toEye, cosine, 1.0, 0.0, vec3(0), vec3(0), base, vec4(1, 0, 0, 0));
    vec2 texel = vec2(sqrt(cosine), roughness) * float(albedoTableSide - 1) + 0.5;
    vec2 size = vec2(albedoTableSide + 1, albedoTableSide);
    vec3 albedo = textureLod(albedoTable, texel / size, 0.0).xyz;
    vec4 fit = textureLod(albedoTable, vec2(1, texel.y / size.y), 0.0);
    vec3 reflectance = mix(vec3(dielectricReflectance), base, metallic);
    float leaving = 1.0 - dielectricReflectance * albedo.x - albedo.y;
    return Reflector(normal, toEye, cosine, roughness, 1.0, reflectance, reflectance * albedo.x + albedo.y,
                     base * (1.0 - metallic) * leaving, fit / (1.0 - albedo.z));
}

// Luminance for each lux on a surface that faces the light. A light's size widens the lobe.
vec3 reflected(Reflector surface, vec3 toLight, float angularRadius) {
    float cosine = saturate(dot(surface.normal, toLight));
    if (!kSpecular) return surface.diffuseAlbedo * (cosine / pi);
    float s = 1.0 - cosine, s3 = s * s * s;
    float entering = dot(surface.entering, vec4(1, s, s3, s3 * s3 * s));

    vec3 halfway = toLight + surface.toEye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float alpha2 = min(square(square(surface.roughness)) + 0.1 * square(angularRadius) + 1e-6, 1.0);
    vec3 tilt = cross(surface.normal, halfway);  // 1 - (n.h)^2 would be lost to rounding in a sharp highlight
    float spread = alpha2 + (1.0 - alpha2) * dot(tilt, tilt);
    float masking = cosine * sqrt(mix(square(surface.eyeCosine), 1.0, alpha2)) +
                    surface.eyeCosine * sqrt(mix(square(cosine), 1.0, alpha2));
    float grazing = 1.0 - saturate(dot(halfway, toLight));
    vec3 fresnel = mix(surface.reflectance, vec3(1), square(square(grazing)) * grazing);
    return (surface.diffuseAlbedo * entering + fresnel * (surface.gloss * 0.5 * alpha2 / (spread * spread * masking))) * (cosine / pi);
}

// A rough lobe leans from the mirror direction toward the normal.
vec3 lobeAxis(Reflector surface) {
    return normalize(mix(reflect(-surface.toEye, surface.normal), surface.normal, 0.9 * square(surface.roughness)));
}

#endif
