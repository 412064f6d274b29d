// A site of the web, and what it makes of the light that arrives.
#ifndef SITES_GLSL
#define SITES_GLSL

#include "render/indirect/tables.glsl"
#include "render/indirect/web_block.glsl"

layout(binding = 0) uniform sampler2DArray siteTable;

struct Site {
    vec3 p;
    float width;
    vec3 normal;
    float anisotropy;
    vec3 albedo;
    float takesOpenLight;
    vec4 gloss;
};

Site siteAt(ivec2 texel) {
    vec4 place = texelFetch(siteTable, ivec3(texel, sitePlace), 0), facing = texelFetch(siteTable, ivec3(texel, siteNormal), 0);
    vec4 albedo = texelFetch(siteTable, ivec3(texel, siteAlbedo), 0);
    return Site(web.corner + place.xyz, place.w, facing.xyz, facing.w, albedo.rgb, albedo.a, texelFetch(siteTable, ivec3(texel, siteGloss), 0));
}

bool inFog(Site site) { return site.normal == vec3(0); }

void scatter(inout Glow glow, Site site, vec3 lux, vec3 toLight, vec3 diffuse, float fogGain) {
    float cosine = max(dot(site.normal, toLight), 0.0);
    addLobe(glow, site.albedo * lux * (inFog(site) ? 0.25 * fogGain / pi : 0.0), site.anisotropy * toLight);
    glow.mean += max(site.albedo - site.gloss.rgb, 0.0) * diffuse * lux * (cosine / pi);

    // A glossy surface throws a lobe about the mirror direction. `above` is its cosine-weighted share over the surface.
    float g = site.gloss.a, above = 0.25 + 0.5 * g * cosine + 0.15625 * g * g * (3.0 * cosine * cosine - 1.0);
    vec3 reflectance = mix(site.gloss.rgb, vec3(1), g * pow(1.0 - min(cosine, 0.999), 5.0));
    addLobe(glow, reflectance * lux * (cosine / (4.0 * pi * above)), g * reflect(toLight, site.normal));
}

#endif
