// A surface's lobes: those of a classic model, or glTF's layers, each of which gets only the light that those over it let
// in and out.
#ifndef BSDF_GLSL
#define BSDF_GLSL

#include "render/shaderlib/constants.h"
#include "render/shaderlib/fresnel.glsl"
#include "render/shaderlib/material_data.h"

layout(binding = albedoTableSlot) uniform sampler2D albedoTable;

#define ANY_MATERIAL_IS(kinds) ((kMaterials & (kinds)) != 0)
#define ALL_MATERIALS_ARE_PBR ((kMaterials & (2 * unlitMaterial - 1)) == pbrMaterial)

// A kind that the scene lacks needs no code.
bool hasKind(int kind, int kinds) { return ANY_MATERIAL_IS(kinds) && (kind & kinds) != 0; }

struct Coatings {
    vec3 normal;
    float coat, roughness, albedo;
    vec3 sheen;
    float sheenRoughness, sheenAlbedo;
    float cover, meanCover;  // what both reflect: toward the eye, and over all angles
};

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
    float gain;     // of the GGX lobe
    vec3 tangent;
    float anisotropy;
    vec3 backAlbedo;   // diffuse, from the far side
    vec3 transmitted;  // by glass. A solid's is before Fresnel's term.
    float glass;       // the share that is solid,
    float eta;         // and the index beyond it over this side's
    vec3 film;         // its share, index and thickness
    vec4 metal;        // the colour and the share of the metal under it
    Coatings over;
};

bool isPbr(int kind) { return ALL_MATERIALS_ARE_PBR || hasKind(kind, pbrMaterial); }

vec4 albedosAt(float column, float row) { return textureLod(albedoTable, (vec2(column, row) + 0.5) / vec2(albedoTableSide + 2, 2 * albedoTableSide), 0.0); }
vec4 ggxAlbedosAt(float cosine, float roughness) { return albedosAt(sqrt(cosine) * float(albedoTableSide - 1), roughness * float(albedoTableSide - 1)); }
vec2 sheenAlbedosAt(float cosine, float roughness) { return ggxAlbedosAt(cosine, roughness + float(albedoTableSide) / float(albedoTableSide - 1)).xy; }

// What the coat and the sheen reflect of light at this angle, and then over all angles.
vec4 coatingAlbedosAt(Coatings over, float cosine) {
    vec4 coat = ANY_MATERIAL_IS(coatedMaterial) ? over.coat * ggxAlbedosAt(cosine, over.roughness) : vec4(0);
    vec2 sheen = ANY_MATERIAL_IS(sheenMaterial) ? largest(over.sheen) * min(sheenAlbedosAt(cosine, over.sheenRoughness), 1.0) : vec2(0);
    return vec4(dielectricReflectance * coat.x + coat.y, sheen.x, coat.z, sheen.y);
}

float coverOf(vec2 albedos) { return 1.0 - (1.0 - albedos.x) * (1.0 - albedos.y); }

// GGX's alpha, along the tangent and across it.
vec2 alphasOf(Bsdf surface) {
    float alpha = square(surface.roughness);
    return vec2(ANY_MATERIAL_IS(anisotropicMaterial) ? mix(alpha, 1.0, square(surface.anisotropy)) : alpha, alpha);
}

// That of an even surface with the same mean slope.
float meanRoughnessOf(Bsdf surface) { return ANY_MATERIAL_IS(anisotropicMaterial) ? sqrt(0.70710678 * length(alphasOf(surface))) : surface.roughness; }

vec3 dielectricReflectanceOf(Bsdf surface) { return max(surface.reflectance - surface.metal.rgb * surface.metal.a, 0.0) / max(1.0 - surface.metal.a, 1e-3); }

// A blend of a dielectric and a metal has no index for a film to lie on, so each has its own.
vec3 filmAt(Bsdf surface, float cosine) {
    vec3 sum = vec3(0);
    int part = 0;
    do {
        vec4 base = part == 0 ? vec4(dielectricReflectanceOf(surface), 1.0 - surface.metal.a) : surface.metal;
        sum += base.a * thinFilmFresnel(cosine, base.rgb, surface.film.y, surface.film.z);
    } while (ANY_MATERIAL_IS(metalMaterial) && ++part < 2);
    return sum;
}

vec3 fresnelAt(Bsdf surface, float cosine) {
    vec3 bare = mix(surface.reflectance, vec3(surface.exponent), grazingShare(cosine));
    vec3 fresnel = ANY_MATERIAL_IS(iridescentMaterial) ? mix(bare, filmAt(surface, cosine), surface.film.x) : bare;
    return ANY_MATERIAL_IS(solidMaterial) ? max(fresnel + surface.glass * (dielectricFresnel(cosine, surface.eta) - bare), 0.0) : fresnel;
}

// `plain` is a dielectric's specular albedo.
void divideLight(inout Bsdf surface, MaterialData material, float plain) {
    if (ANY_MATERIAL_IS(iridescentMaterial) && surface.film.x > 0.0) {
        float cosine = mix(surface.eyeCosine, 0.85, surface.roughness);
        vec3 bare = mix(surface.reflectance, vec3(surface.exponent), grazingShare(cosine)), filmed = fresnelAt(surface, cosine);
        surface.specularAlbedo = min(surface.specularAlbedo * (filmed + 1e-6) / (bare + 1e-6), 1.0);
        float left = min((1.0 - mix(plain, largest(thinFilmFresnel(cosine, dielectricReflectanceOf(surface), surface.film.y, surface.film.z)), surface.film.x)) / (1.0 - plain + 1e-6), 1.0);
        material.baseColor *= left;
        surface.diffuseAlbedo *= left;
    }
    if (ANY_MATERIAL_IS(transmissiveMaterial)) {
        float share = material.transmission * (1.0 - material.metallic), pane = (1.0 - plain) / (1.0 + plain);
        bool solid = hasKind(material.kind, solidMaterial);
        surface.transmitted = share * (solid ? sqrt(material.baseColor) : pane * material.baseColor);
        surface.diffuseAlbedo *= 1.0 - material.transmission;
        // A pane's second face.
        surface.gain = solid ? 1.0 : 1.0 + share * pane * square(luminanceOf(material.baseColor));
        surface.specularAlbedo *= surface.gain;
    }
    if (ANY_MATERIAL_IS(translucentMaterial)) {
        float share = material.translucency * (1.0 - material.metallic) * (1.0 - material.transmission) * (1.0 - plain);
        surface.backAlbedo = share * (material.backColor.r < 0.0 ? material.baseColor : material.backColor);
        surface.diffuseAlbedo *= 1.0 - material.translucency;
    }
}

void addCoatings(inout Bsdf surface) {
    vec4 albedos = coatingAlbedosAt(surface.over, surface.eyeCosine);
    surface.over.albedo = albedos.x;
    surface.over.sheenAlbedo = (1.0 - albedos.x) * albedos.y / (largest(surface.over.sheen) + 1e-20);
    surface.over.cover = coverOf(albedos.xy);
    surface.over.meanCover = coverOf(albedos.zw);
    float left = 1.0 - surface.over.cover;
    surface.gain *= left;
    surface.specularAlbedo *= left;
    surface.diffuseAlbedo *= left;
    surface.backAlbedo *= left;
    surface.transmitted *= left;
}

// The material's factors have its textures in them. Its `ior` is under 1 for a ray that leaves a solid.
Bsdf bsdfOf(MaterialData material, vec3 normal, vec3 toEye, vec3 tangent, vec3 coatNormal) {
    float cosine = clamp(dot(normal, toEye), 1e-3, 1.0);
    Bsdf surface = Bsdf(material.kind, normal, toEye, cosine, 1.0, material.specular, material.exponent, vec3(0), material.baseColor, vec4(1, 0, 0, 0),
                        1.0, tangent, material.anisotropy, vec3(0), vec3(0),
                        hasKind(material.kind, solidMaterial) ? material.transmission * (1.0 - material.metallic) : 0.0, material.ior,
                        vec3(material.iridescence, material.filmIor, material.filmThickness), vec4(material.baseColor, material.metallic),
                        Coatings(coatNormal, material.coat, material.coatRoughness, 0.0, material.sheen, material.sheenRoughness, 0.0, 0.0, 0.0));
    if (!isPbr(material.kind)) {
        surface.transmitted = ANY_MATERIAL_IS(transmissiveMaterial) ? material.baseColor * material.transmission : vec3(0);
        surface.diffuseAlbedo -= surface.transmitted;
        return surface;
    }
    surface.roughness = material.roughness;
    float row = meanRoughnessOf(surface) * float(albedoTableSide - 1);
    vec4 albedo = ggxAlbedosAt(cosine, meanRoughnessOf(surface)), fit = albedosAt(float(albedoTableSide), row);
    bool tinted = ANY_MATERIAL_IS(tintedReflectance);
    vec4 dielectric = tinted ? vec4(material.specular, material.exponent) : vec4(vec3(dielectricReflectance), 1);
    vec4 fresnel = mix(dielectric, vec4(material.baseColor, 1), material.metallic);
    float plain = largest(dielectric.rgb) * albedo.x + dielectric.a * albedo.y;
    surface.reflectance = fresnel.rgb;
    surface.exponent = tinted ? fresnel.a : 1.0;
    surface.specularAlbedo = fresnel.rgb * albedo.x + surface.exponent * albedo.y;
    surface.diffuseAlbedo *= (1.0 - material.metallic) * (1.0 - plain);
    surface.entering = tinted ? mix(surface.entering, fit, dielectric.a) : fit;
    divideLight(surface, material, plain);
    if (ANY_MATERIAL_IS(metalMaterial)) {
        // What one bounce among the facets loses comes out again, nearly diffuse (Kulla and Conty 2017).
        vec3 mean = (20.0 * material.baseColor + 1.0) / 21.0;
        vec3 again = material.metallic * max(1.0 - albedo.x - albedo.y, 0.0) * mean * mean * albedo.w / (1.0 - mean * (1.0 - albedo.w));
        surface.diffuseAlbedo += again;
        surface.entering = mix(surface.entering, albedosAt(float(albedoTableSide + 1), row), luminanceOf(again) / (luminanceOf(surface.diffuseAlbedo) + 1e-20));
    }
    if (ANY_MATERIAL_IS(coatedMaterial | sheenMaterial)) addCoatings(surface);
    return surface;
}

// The coat, as a surface of its own.
Bsdf coatOf(Bsdf surface) {
    surface.normal = dot(surface.over.normal, surface.toEye) > 0.0 ? surface.over.normal : surface.normal;
    surface.eyeCosine = clamp(dot(surface.normal, surface.toEye), 1e-3, 1.0);
    surface.roughness = surface.over.roughness;
    surface.reflectance = vec3(dielectricReflectance);
    surface.exponent = 1.0;
    surface.gain = surface.over.coat;
    surface.anisotropy = surface.glass = surface.film.x = 0.0;
    return surface;
}

vec3 matteAlbedoOf(Bsdf surface) {
    return surface.diffuseAlbedo + surface.backAlbedo + (ANY_MATERIAL_IS(sheenMaterial) ? surface.over.sheen * surface.over.sheenAlbedo : vec3(0));
}

vec3 glossyAlbedoOf(Bsdf surface) { return surface.specularAlbedo + surface.over.albedo; }

float sharpShareOf(float roughness) { return 1.0 - smoothstep(sharpRoughness, gatheredRoughness, roughness); }

// Far waves draw a reflection out into a streak, which gathered light would blur every way.
vec3 sharpBaseOf(Bsdf surface) { return surface.specularAlbedo * (hasKind(surface.kind, waterMaterial) ? 1.0 : sharpShareOf(meanRoughnessOf(surface))); }

// The part of the glossy albedo that has rays of its own. Gathered light is of the base's lobe, so a coat keeps them longer.
vec3 sharpAlbedoOf(Bsdf surface) { return sharpBaseOf(surface) + (ANY_MATERIAL_IS(coatedMaterial) ? surface.over.albedo * sharpShareOf(0.5 * surface.over.roughness) : 0.0); }

bool takesLightFromBehind(Bsdf surface) { return hasKind(surface.kind, translucentMaterial | bendingMaterial); }

// Zero where light counts from all round.
vec3 litSideOf(Bsdf surface) { return takesLightFromBehind(surface) ? vec3(0) : surface.normal; }

#endif
