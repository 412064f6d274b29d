// Directions drawn from a surface's lobes.
#ifndef BSDF_SAMPLING_GLSL
#define BSDF_SAMPLING_GLSL

#include "render/shaderlib/reflection.glsl"
#include "render/shaderlib/sampling.glsl"

float glossyShareOf(Bsdf surface) {
    float glossy = luminanceOf(surface.specularAlbedo);
    return glossy / (glossy + luminanceOf(matteAlbedoOf(surface)) + 1e-20);
}

// Of the diffuse light.
float backShareOf(Bsdf surface) { return ANY_MATERIAL_IS(translucentMaterial) ? luminanceOf(surface.backAlbedo) / (luminanceOf(matteAlbedoOf(surface)) + 1e-20) : 0.0; }

// The colour of the diffuse light on one side, over that of both.
vec3 sideColorOf(Bsdf surface, vec3 toLight) {
    if (!ANY_MATERIAL_IS(translucentMaterial)) return vec3(1);
    vec3 both = matteAlbedoOf(surface) + 1e-9, side = (dot(surface.normal, toLight) < 0.0 ? surface.backAlbedo : matteAlbedoOf(surface) - surface.backAlbedo) + 1e-9;
    return side / both * (luminanceOf(both) / luminanceOf(side));
}

mat3 frameOf(Bsdf surface) {
    return hasKind(surface.kind, anisotropicMaterial) && surface.anisotropy > 0.0 ? mat3(surface.tangent, cross(surface.normal, surface.tangent), surface.normal) : basisRound(surface.normal);
}

// One that the eye sees.
vec3 sampleFacet(Bsdf surface, vec2 u) {
    mat3 frame = frameOf(surface);
    return frame * visibleFacet(vec3((surface.toEye * frame).xy, surface.eyeCosine), alphasOf(surface), u);
}

// Of the diffuse lobes or the GGX one. That may point into the surface.
vec3 sampleDirection(Bsdf surface, bool glossy, vec2 u) {
    float back = backShareOf(surface), side = u.x < back ? -1.0 : 1.0, spread = side < 0.0 ? u.x / back : (u.x - back) / (1.0 - back + 1e-9);
    return glossy ? reflect(-surface.toEye, sampleFacet(surface, u)) : basisRound(surface.normal) * vec3(inDisc(vec2(spread, u.y)), side * sqrt(max(1.0 - spread, 1e-6)));
}

float diffuseDensityOf(Bsdf surface, float facing) { return facing > 0.0 ? facing * (1.0 - backShareOf(surface)) : -facing * backShareOf(surface); }

// Per steradian, of sampleDirection() with those odds of `glossy`. It is 0 under an opaque surface.
float densityToward(Bsdf surface, vec3 toLight, float glossyOdds) {
    float facing = dot(surface.normal, toLight);
    vec2 alpha2 = squaredAlphasOf(surface, 0.0);
    float glossy = 0.5 * facetsToward(surface, halfwayTo(surface, toLight), alpha2) / (surface.eyeCosine + maskingRoot(surface, surface.toEye, surface.eyeCosine, alpha2));
    return mix(diffuseDensityOf(surface, facing), facing > 0.0 ? glossy : 0.0, glossyOdds) / pi;
}

// The diffuse lobes and the GGX one, each times the cosine and over its own albedo.
vec2 lobesToward(Bsdf surface, vec3 toLight) {
    float facing = dot(surface.normal, toLight);
    if (!isPbr(surface.kind)) return vec2(saturate(facing) / pi, 0);
    float glossy = luminanceOf(ggxLobe(surface, toLight, halfwayTo(surface, toLight), 0.0));
    return vec2(diffuseDensityOf(surface, facing) * enteringAt(surface, min(abs(facing), 1.0)), glossy / (luminanceOf(surface.specularAlbedo) + 1e-9)) / pi;
}

// The base or the coat, by their parts in a sharp reflection.
Bsdf sharpLobeOf(Bsdf surface, float u) {
    if (ANY_MATERIAL_IS(coatedMaterial) && u * luminanceOf(sharpAlbedoOf(surface)) > luminanceOf(sharpBaseOf(surface))) return coatOf(surface);
    return surface;
}

// The two ways on from one facet of glass or water.
struct Bend {
    vec3 reflected, refracted;
    vec3 reflectance;
    float transmittance;  // multiplies `transmitted`. It is of flux, and radiance changes by the square of `eta` too.
    float eta;
};

Bend bendAt(Bsdf surface, vec2 u) {
    vec3 facet = sampleFacet(surface, u), mirrored = reflect(-surface.toEye, facet);
    float cosine = saturate(dot(facet, surface.toEye)), unshadowed = unshadowedFacets(surface, mirrored), fresnel = dielectricFresnel(cosine, surface.eta);
    if (!hasKind(surface.kind, solidMaterial)) return Bend(mirrored, reflect(mirrored, surface.normal), surface.specularAlbedo, 1.0, 1.0);
    // What a wholly reflecting facet sends into its neighbour stays inside.
    if (fresnel == 1.0) return Bend(mirrored, -surface.normal, vec3(1), 0.0, surface.eta);
    return Bend(mirrored, refract(-surface.toEye, facet, 1.0 / surface.eta), fresnelAt(surface, cosine) * (surface.gain * unshadowed), 1.0 - fresnel * unshadowed, surface.eta);
}

#endif
