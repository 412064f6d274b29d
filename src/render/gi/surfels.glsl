// A surfel of the cache, and what it makes of the light that arrives.
#ifndef SURFELS_GLSL
#define SURFELS_GLSL

#include "render/gi/tables.glsl"
#include "render/gi/cache_block.glsl"

layout(binding = 0) uniform sampler2DArray surfelTable;

struct Surfel {
    vec3 p;
    float width;
    vec3 normal;
    float anisotropy;
    vec3 albedo;
    float takesOpenLight;
    vec4 gloss;
};

Surfel surfelAt(ivec2 texel) {
    vec4 place = texelFetch(surfelTable, ivec3(texel, surfelPlace), 0), facing = texelFetch(surfelTable, ivec3(texel, surfelNormal), 0);
    vec4 albedo = texelFetch(surfelTable, ivec3(texel, surfelAlbedo), 0);
    return Surfel(cache.corner + place.xyz, place.w, facing.xyz, facing.w, albedo.rgb, albedo.a, texelFetch(surfelTable, ivec3(texel, surfelGloss), 0));
}

bool inFog(Surfel surfel) { return surfel.normal == vec3(0); }

void scatter(inout SurfelRadiance leaving, Surfel surfel, vec3 lux, vec3 toLight, vec3 diffuse, float fogGain) {
    float cosine = max(dot(surfel.normal, toLight), 0.0);
    addLobe(leaving, surfel.albedo * lux * (inFog(surfel) ? 0.25 * fogGain / pi : 0.0), surfel.anisotropy * toLight);
    leaving.mean += max(surfel.albedo - surfel.gloss.rgb, 0.0) * diffuse * lux * (cosine / pi);

    // A glossy surface throws a lobe about the mirror direction. `above` is its cosine-weighted share over the surface.
    if (surfel.gloss.a < 0.0) return;
    float g = surfel.gloss.a, above = 0.25 + 0.5 * g * cosine + 0.15625 * g * g * (3.0 * cosine * cosine - 1.0);
    vec3 reflectance = mix(surfel.gloss.rgb, vec3(1), g * pow(1.0 - min(cosine, 0.999), 5.0));
    addLobe(leaving, reflectance * lux * (cosine / (4.0 * pi * above)), g * reflect(toLight, surfel.normal));
}

#endif
