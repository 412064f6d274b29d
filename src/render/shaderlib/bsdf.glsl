// How a surface reflects: by one of the classic models, or with glTF's GGX lobe over a diffuse one that gets only the
// light that the first lets in and out.
#ifndef BSDF_GLSL
#define BSDF_GLSL

#include "render/shaderlib/constants.h"
#include "render/shaderlib/material_data.h"
#include "render/shaderlib/sampling.glsl"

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
    vec2 size = vec2(albedoTableSide + 2, albedoTableSide);
    vec4 albedo = textureLod(albedoTable, texel / size, 0.0);
    vec4 fit = textureLod(albedoTable, vec2(size.x - 1.5, texel.y) / size, 0.0);
    bool tinted = ANY_MATERIAL_IS(tintedReflectance);
    vec4 dielectric = tinted ? vec4(material.specular, material.exponent) : vec4(vec3(dielectricReflectance), 1);
    vec4 fresnel = mix(dielectric, vec4(material.baseColor, 1), material.metallic);
    surface.roughness = material.roughness;
    surface.reflectance = fresnel.rgb;
    surface.exponent = tinted ? fresnel.a : 1.0;
    surface.specularAlbedo = fresnel.rgb * albedo.x + surface.exponent * albedo.y;
    surface.diffuseAlbedo *= (1.0 - material.metallic) * (1.0 - largest(dielectric.rgb) * albedo.x - dielectric.a * albedo.y);
    surface.entering = tinted ? mix(surface.entering, fit, dielectric.a) : fit;
    if (ANY_MATERIAL_IS(metalMaterial)) {
        // What one bounce among the facets loses comes out again, nearly diffuse (Kulla and Conty 2017).
        vec3 mean = (20.0 * material.baseColor + 1.0) / 21.0;
        vec3 again = material.metallic * max(1.0 - albedo.x - albedo.y, 0.0) * mean * mean * albedo.w / (1.0 - mean * (1.0 - albedo.w));
        surface.diffuseAlbedo += again;
        surface.entering = mix(surface.entering, textureLod(albedoTable, vec2(size.x - 0.5, texel.y) / size, 0.0),
                               luminanceOf(again) / (luminanceOf(surface.diffuseAlbedo) + 1e-20));
    }
    return surface;
}

// As the textbooks' pow(), whose value at 0 is 0.
float classicPower(float base, float exponent) { return base > 0.0 ? pow(min(base, 1.0), exponent) : 0.0; }

float alphaSquaredOf(Bsdf surface, float angularRadius) {
    return min(square(square(surface.roughness)) + 0.1 * square(angularRadius) + 1e-6, 1.0);
}

// GGX's density of facets, times pi.
float facetsToward(Bsdf surface, vec3 halfway, float alpha2) {
    vec3 tilt = cross(surface.normal, halfway);  // 1 - (n.h)^2 would be lost to rounding in a sharp highlight
    return alpha2 / square(alpha2 + (1.0 - alpha2) * dot(tilt, tilt));
}

// The cosine over Smith's masking term is the mean of the cosine and this.
float maskingRoot(float cosine, float alpha2) { return sqrt(mix(square(cosine), 1.0, alpha2)); }

vec3 halfwayTo(Bsdf surface, vec3 toLight) {
    vec3 halfway = toLight + surface.toEye;
    return halfway * inversesqrt(max(dot(halfway, halfway), 1e-12));
}

vec3 ggxLobe(Bsdf surface, vec3 toLight, vec3 halfway, float cosine, float angularRadius) {
    float alpha2 = alphaSquaredOf(surface, angularRadius);
    float masking = cosine * maskingRoot(surface.eyeCosine, alpha2) + surface.eyeCosine * maskingRoot(cosine, alpha2);
    float grazing = 1.0 - saturate(dot(halfway, toLight));
    vec3 fresnel = mix(surface.reflectance, vec3(surface.exponent), square(square(grazing)) * grazing);
    return fresnel * (0.5 * facetsToward(surface, halfway, alpha2) / masking * cosine);
}

float enteringAt(Bsdf surface, float cosine) {
    float s = 1.0 - cosine, s3 = s * s * s;
    return max(dot(surface.entering, vec4(1, s, s3, s3 * s3 * s)), 0.0);
}

// Luminance for each lux on a surface that faces the light, whose classic colours scale the two terms. A light's size
// widens a GGX lobe.
vec3 reflected(Bsdf surface, vec3 toLight, float angularRadius, vec3 diffuseColor, vec3 specularColor) {
    float facing = dot(surface.normal, toLight), cosine = saturate(facing);
    vec3 halfway = halfwayTo(surface, toLight);
    float diffuse = hasKind(surface.kind, halfLambertMaterial) ? classicPower(0.5 * facing + 0.5, surface.exponent) : cosine;
    vec3 specular = vec3(0);
    if (isPbr(surface.kind)) {
        diffuse *= enteringAt(surface, cosine);
        specular = ggxLobe(surface, toLight, halfway, cosine, angularRadius);
    }
    if (hasKind(surface.kind, phongMaterial | blinnPhongMaterial) && facing > 0.0) {
        float alignment = hasKind(surface.kind, phongMaterial) ? dot(reflect(-toLight, surface.normal), surface.toEye) : dot(surface.normal, halfway);
        specular = surface.reflectance * classicPower(alignment, surface.exponent);
    }
    return (surface.diffuseAlbedo * diffuseColor * diffuse + specular * specularColor) / pi;
}

float glossyShareOf(Bsdf surface) {
    float glossy = luminanceOf(surface.specularAlbedo);
    return glossy / (glossy + luminanceOf(surface.diffuseAlbedo) + 1e-20);
}

// Of the diffuse lobe or the GGX one. That may point into the surface.
vec3 sampleDirection(Bsdf surface, bool glossy, vec2 u) {
    mat3 basis = basisRound(surface.normal);
    vec3 toEye = vec3((surface.toEye * basis).xy, surface.eyeCosine);
    return basis * (glossy ? reflect(-toEye, visibleFacet(toEye, square(surface.roughness), u)) : vec3(inDisc(u), sqrt(1.0 - u.x)));
}

// Per steradian, of sampleDirection() with those odds of `glossy`. It is 0 under the surface.
float densityToward(Bsdf surface, vec3 toLight, float glossyOdds) {
    float cosine = dot(surface.normal, toLight), alpha2 = alphaSquaredOf(surface, 0.0);
    float glossy = 0.5 * facetsToward(surface, halfwayTo(surface, toLight), alpha2) / (surface.eyeCosine + maskingRoot(surface.eyeCosine, alpha2));
    return cosine > 0.0 ? mix(cosine, glossy, glossyOdds) / pi : 0.0;
}

// The diffuse lobe and the GGX one, each times the cosine and over its own albedo.
vec2 lobesToward(Bsdf surface, vec3 toLight) {
    float cosine = saturate(dot(surface.normal, toLight));
    if (!isPbr(surface.kind)) return vec2(cosine / pi, 0);
    float glossy = luminanceOf(ggxLobe(surface, toLight, halfwayTo(surface, toLight), cosine, 0.0));
    return vec2(cosine * enteringAt(surface, cosine), glossy / (luminanceOf(surface.specularAlbedo) + 1e-9)) / pi;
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
