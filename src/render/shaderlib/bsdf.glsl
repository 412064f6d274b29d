// How a surface reflects: by one of the classic models, or with glTF's GGX lobe over a diffuse one that gets only the
// light that the first lets in and out.
#ifndef BSDF_GLSL
#define BSDF_GLSL

#include "render/context/view.glsl"
#include "render/shaderlib/material_data.h"

layout(binding = albedoTableSlot) uniform sampler2D albedoTable;

#define ANY_MATERIAL_IS(kinds) ((kMaterials & (kinds)) != 0)
#define ALL_MATERIALS_ARE_PBR ((kMaterials & (2 * unlitMaterial - 1)) == pbrMaterial)

// A kind that the scene lacks needs no code.
bool hasKind(int kind, int kinds) { return ANY_MATERIAL_IS(kinds) && (kind & kinds) != 0; }

// All that does not depend on the light.
struct Bsdf {
    int kind;
    vec3 normal;
    vec3 toEye;
    float eyeCosine;
    float roughness;
    vec3 reflectance;  // F0, or the classic specular colour
    float exponent;    // F90, or the classic power
    vec3 specularAlbedo;  // toward the eye
    vec3 diffuseAlbedo;
    vec4 entering;  // the fit of 1 - A(n.l), over its mean
};

bool isPbr(int kind) { return ALL_MATERIALS_ARE_PBR || hasKind(kind, pbrMaterial); }

// The material's factors have its textures in them.
Bsdf bsdfOf(MaterialData material, vec3 normal, vec3 toEye) {
    float cosine = clamp(dot(normal, toEye), 1e-3, 1.0);
    Bsdf surface = Bsdf(material.kind, normal, toEye, cosine, 1.0, material.specular, material.exponent, vec3(0),
                                  material.baseColor, vec4(1, 0, 0, 0));
    if (!isPbr(material.kind)) return surface;
    vec2 texel = vec2(sqrt(cosine), material.roughness) * float(albedoTableSide - 1) + 0.5;
    vec2 size = vec2(albedoTableSide + 1, albedoTableSide);
    vec3 albedo = textureLod(albedoTable, texel / size, 0.0).xyz;
    vec4 fit = textureLod(albedoTable, vec2(1, texel.y / size.y), 0.0) / (1.0 - albedo.z);
    bool tinted = ANY_MATERIAL_IS(tintedReflectance);
    vec4 dielectric = tinted ? vec4(material.specular, material.exponent) : vec4(vec3(dielectricReflectance), 1);
    vec4 fresnel = mix(dielectric, vec4(material.baseColor, 1), material.metallic);
    surface.roughness = material.roughness;
    surface.reflectance = fresnel.rgb;
    surface.exponent = tinted ? fresnel.a : 1.0;
    surface.specularAlbedo = fresnel.rgb * albedo.x + surface.exponent * albedo.y;
    surface.diffuseAlbedo *= (1.0 - material.metallic) * (1.0 - largest(dielectric.rgb) * albedo.x - dielectric.a * albedo.y);
    surface.entering = tinted ? mix(surface.entering, fit, dielectric.a) : fit;
    return surface;
}

// As the textbooks' pow(), whose value at 0 is 0.
float classicPower(float base, float exponent) { return base > 0.0 ? pow(min(base, 1.0), exponent) : 0.0; }

vec3 ggxLobe(Bsdf surface, vec3 toLight, vec3 halfway, float cosine, float angularRadius) {
    float alpha2 = min(square(square(surface.roughness)) + 0.1 * square(angularRadius) + 1e-6, 1.0);
    vec3 tilt = cross(surface.normal, halfway);  // 1 - (n.h)^2 would be lost to rounding in a sharp highlight
    float spread = alpha2 + (1.0 - alpha2) * dot(tilt, tilt);
    float masking = cosine * sqrt(mix(square(surface.eyeCosine), 1.0, alpha2)) +
                    surface.eyeCosine * sqrt(mix(square(cosine), 1.0, alpha2));
    float grazing = 1.0 - saturate(dot(halfway, toLight));
    vec3 fresnel = mix(surface.reflectance, vec3(surface.exponent), square(square(grazing)) * grazing);
    return fresnel * (0.5 * alpha2 / (spread * spread * masking) * cosine);
}

// Luminance for each lux on a surface that faces the light, whose classic colours scale the two terms. A light's size
// widens a GGX lobe.
vec3 reflected(Bsdf surface, vec3 toLight, float angularRadius, vec3 diffuseColor, vec3 specularColor) {
    float facing = dot(surface.normal, toLight), cosine = saturate(facing);
    vec3 halfway = toLight + surface.toEye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float diffuse = hasKind(surface.kind, halfLambertMaterial) ? classicPower(0.5 * facing + 0.5, surface.exponent) : cosine;
    vec3 specular = vec3(0);
    if (isPbr(surface.kind)) {
        float s = 1.0 - cosine, s3 = s * s * s;
        diffuse *= dot(surface.entering, vec4(1, s, s3, s3 * s3 * s));
        specular = ggxLobe(surface, toLight, halfway, cosine, angularRadius);
    }
    if (hasKind(surface.kind, phongMaterial | blinnPhongMaterial) && facing > 0.0) {
        float alignment = hasKind(surface.kind, phongMaterial) ? dot(reflect(-toLight, surface.normal), surface.toEye) : dot(surface.normal, halfway);
        specular = surface.reflectance * classicPower(alignment, surface.exponent);
    }
    return (surface.diffuseAlbedo * diffuseColor * diffuse + specular * specularColor) / pi;
}

// An object's own shadow would cancel half-Lambert's wrap.
vec3 shadowOn(Bsdf surface, vec3 toLight, vec3 visibility) {
    if (!hasKind(surface.kind, halfLambertMaterial)) return visibility;
    return mix(vec3(1), visibility, smoothstep(0.0, 0.35, dot(surface.normal, toLight)));
}

// A rough lobe leans from the mirror direction toward the normal.
vec3 lobeAxis(Bsdf surface) {
    return normalize(mix(reflect(-surface.toEye, surface.normal), surface.normal, 0.9 * square(surface.roughness)));
}

#endif
