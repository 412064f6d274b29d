// What a surface makes of light from one direction.
#ifndef REFLECTION_GLSL
#define REFLECTION_GLSL

#include "render/shaderlib/bsdf.glsl"

// As the textbooks' pow(), whose value at 0 is 0.
float classicPower(float base, float exponent) { return base > 0.0 ? pow(min(base, 1.0), exponent) : 0.0; }

vec2 squaredAlphasOf(Bsdf surface, float angularRadius) { return min(alphasOf(surface) * alphasOf(surface) + 0.1 * square(angularRadius) + 1e-6, 1.0); }

// GGX's density of facets, times pi.
float facetsToward(Bsdf surface, vec3 halfway, vec2 alpha2) {
    vec3 tilt = cross(surface.normal, halfway);  // 1 - (n.h)^2 would be lost to rounding in a sharp highlight
    if (!ANY_MATERIAL_IS(anisotropicMaterial)) return alpha2.y / square(alpha2.y + (1.0 - alpha2.y) * dot(tilt, tilt));
    float across = square(dot(tilt, surface.tangent)), along = max(dot(tilt, tilt) - across, 0.0), ratio = alpha2.y / alpha2.x;
    return alpha2.y * sqrt(ratio) / square(alpha2.y * (1.0 - dot(tilt, tilt)) + across + ratio * along);
}

// The cosine over Smith's masking term is the mean of the cosine and this.
float maskingRoot(Bsdf surface, vec3 direction, float cosine, vec2 alpha2) {
    float along = ANY_MATERIAL_IS(anisotropicMaterial) ? (alpha2.x - alpha2.y) * square(dot(direction, surface.tangent)) : 0.0;
    return sqrt(mix(square(cosine), 1.0, alpha2.y) + along);
}

// Masking and shadowing together, over four times both cosines.
float facetVisibility(Bsdf surface, vec3 toLight, float cosine, vec2 alpha2) {
    return 0.5 / (cosine * maskingRoot(surface, surface.toEye, surface.eyeCosine, alpha2) + surface.eyeCosine * maskingRoot(surface, toLight, cosine, alpha2));
}

// The share of the facets that the eye sees from which this light is seen too.
float unshadowedFacets(Bsdf surface, vec3 toLight) {
    vec2 alpha2 = squaredAlphasOf(surface, 0.0);
    float cosine = saturate(dot(surface.normal, toLight));
    return 2.0 * cosine * facetVisibility(surface, toLight, cosine, alpha2) * (surface.eyeCosine + maskingRoot(surface, surface.toEye, surface.eyeCosine, alpha2));
}

vec3 halfwayTo(Bsdf surface, vec3 toLight) {
    vec3 halfway = toLight + surface.toEye;
    return halfway * inversesqrt(max(dot(halfway, halfway), 1e-12));
}

// Times pi and the cosine.
float whiteLobe(Bsdf surface, vec3 toLight, vec3 halfway, float angularRadius) {
    vec2 alpha2 = squaredAlphasOf(surface, angularRadius);
    float cosine = saturate(dot(surface.normal, toLight));
    return facetsToward(surface, halfway, alpha2) * facetVisibility(surface, toLight, cosine, alpha2) * cosine;
}

vec3 ggxLobe(Bsdf surface, vec3 toLight, vec3 halfway, float angularRadius) {
    return fresnelAt(surface, saturate(dot(halfway, toLight))) * (surface.gain * whiteLobe(surface, toLight, halfway, angularRadius));
}

float coatLobe(Bsdf surface, vec3 toLight, vec3 halfway, float angularRadius) {
    return mix(dielectricReflectance, 1.0, grazingShare(saturate(dot(halfway, toLight)))) * surface.over.coat * whiteLobe(coatOf(surface), toLight, halfway, angularRadius);
}

vec3 classicHighlight(Bsdf surface, vec3 toLight) {
    float alignment = hasKind(surface.kind, phongMaterial) ? dot(reflect(-toLight, surface.normal), surface.toEye) : dot(surface.normal, halfwayTo(surface, toLight));
    return dot(surface.normal, toLight) > 0.0 ? surface.reflectance * classicPower(alignment, surface.exponent) : vec3(0);
}

// Estevez and Kulla's fibres (2017), with Neubelt and Pettineo's visibility (2013). It is scaled down where its albedo passes 1.
vec3 sheenLobe(Bsdf surface, vec3 halfway, float cosine) {
    float roughness = surface.over.sheenRoughness, power = 1.0 / square(max(roughness, 0.15));
    float fibres = (2.0 + power) * pow(max(1.0 - square(dot(surface.normal, halfway)), 1e-9), 0.5 * power);
    float excess = max(sheenAlbedosAt(min(cosine, surface.eyeCosine), roughness).x, 1.0);
    return surface.over.sheen * (fibres * cosine * (1.0 - surface.over.albedo) / (8.0 * excess * (cosine + surface.eyeCosine - cosine * surface.eyeCosine)));
}

// Through a frosted pane, or out of a solid (Walter et al. 2007). Times pi and the cosine.
vec3 transmittedLobe(Bsdf surface, vec3 toLight, float angularRadius) {
    vec3 mirrored = reflect(toLight, surface.normal);
    if (hasKind(surface.kind, frostedMaterial)) {
        vec4 albedo = ggxAlbedosAt(surface.eyeCosine, meanRoughnessOf(surface));
        return surface.transmitted * (whiteLobe(surface, mirrored, halfwayTo(surface, mirrored), angularRadius) + (1.0 - albedo.x - albedo.y) * dot(mirrored, surface.normal));
    }
    vec3 facet = normalize(surface.toEye + surface.eta * toLight);
    float eyeCosine = dot(facet, surface.toEye), lightCosine = dot(facet, toLight);
    bool crosses = hasKind(surface.kind, solidMaterial) && surface.eta < 1.0 && dot(facet, surface.normal) > 0.0 && eyeCosine > 0.0 && lightCosine < 0.0;
    float spread = -4.0 * eyeCosine * lightCosine / square(eyeCosine + surface.eta * lightCosine);
    return crosses ? surface.transmitted * ((1.0 - dielectricFresnel(eyeCosine, surface.eta)) * spread * whiteLobe(surface, mirrored, facet, 4.0 * angularRadius)) : vec3(0);
}

float enteringAt(Bsdf surface, float cosine) {
    float s = 1.0 - cosine, s3 = s * s * s;
    return max(dot(surface.entering, vec4(1, s, s3, s3 * s3 * s)), 0.0);
}

// What the coatings leave of a light at this angle: for the diffuse lobes, and for the glossy one.
vec2 underCoatings(Bsdf surface, float cosine) {
    if (!ANY_MATERIAL_IS(coatedMaterial | sheenMaterial)) return vec2(1);
    float left = 1.0 - coverOf(coatingAlbedosAt(surface.over, cosine).xy);
    return vec2(left / (1.0 - surface.over.meanCover), min(left / (1.0 - surface.over.cover + 1e-6), 1.0));
}

// Luminance for each lux on a surface that faces the light, whose classic colours scale the two terms. A light's size
// widens a GGX lobe.
vec3 reflected(Bsdf surface, vec3 toLight, float angularRadius, vec3 diffuseColor, vec3 specularColor) {
    float facing = dot(surface.normal, toLight), cosine = saturate(facing);
    vec3 halfway = halfwayTo(surface, toLight), specular = vec3(0);
    vec3 diffuse = surface.diffuseAlbedo * (hasKind(surface.kind, halfLambertMaterial) ? classicPower(0.5 * facing + 0.5, surface.exponent) : cosine);
    if (isPbr(surface.kind)) {
        float slant = ANY_MATERIAL_IS(translucentMaterial | bendingMaterial) ? min(abs(facing), 1.0) : cosine;
        vec2 left = underCoatings(surface, slant);
        if (ANY_MATERIAL_IS(translucentMaterial)) diffuse += surface.backAlbedo * saturate(-facing);
        diffuse *= enteringAt(surface, slant) * left.x;
        specular = ggxLobe(surface, toLight, halfway, angularRadius) * left.y;
        if (ANY_MATERIAL_IS(coatedMaterial)) specular += coatLobe(surface, toLight, halfway, angularRadius);
        if (ANY_MATERIAL_IS(sheenMaterial)) diffuse += sheenLobe(surface, halfway, cosine);
        if (ANY_MATERIAL_IS(bendingMaterial) && facing < 0.0) specular = transmittedLobe(surface, toLight, angularRadius);
    }
    if (hasKind(surface.kind, phongMaterial | blinnPhongMaterial)) specular = classicHighlight(surface, toLight);
    return (diffuse * diffuseColor + specular * specularColor) / pi;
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
