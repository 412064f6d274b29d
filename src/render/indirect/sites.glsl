// A site of the web, and what it makes of the light that arrives.
#ifndef SITES_GLSL
#define SITES_GLSL

#include "render/indirect/tables.glsl"
#include "render/medium/view.glsl"

layout(binding = webSlot) readonly buffer WebBlock { WebData web; };
layout(binding = 0) uniform sampler2DArray siteTable;

struct Site {
    vec3 p;
    float width;
    vec3 normal;
    float anisotropy;
    vec3 albedo;
    float takesOpenLight;
};

Site siteAt(ivec2 texel) {
    vec4 place = texelFetch(siteTable, ivec3(texel, sitePlace), 0), facing = texelFetch(siteTable, ivec3(texel, siteNormal), 0);
    vec4 albedo = texelFetch(siteTable, ivec3(texel, siteAlbedo), 0);
    return Site(web.corner + place.xyz, place.w, facing.xyz, facing.w, albedo.rgb, albedo.a);
}

bool inFog(Site site) { return site.normal == vec3(0); }

void scatter(inout Glow glow, Site site, vec3 lux, vec3 toLight, vec3 diffuse, float fogGain) {
    vec3 response = inFog(site) ? vec3(0.25 * fogGain) : diffuse * max(dot(site.normal, toLight), 0.0);
    addTo(glow, site.albedo * response * lux / pi, site.anisotropy * toLight);
}

#endif
