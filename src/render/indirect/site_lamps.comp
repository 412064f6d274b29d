// The light that each site has from lamps and emitters, which a moving sun leaves as it is.
#version 460
#include "render/fog/lamp_paths.glsl"
#include "render/indirect/sites.glsl"
#include "render/lights/lamps.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32ui) uniform writeonly uimage2DArray glows;

// Passing over dark lamps in a loop saves their cost on lavapipe too, where a branch would not.
int nextInRange(int index, vec3 p) {
    vec4 place;
    do place = texelFetch(lampTable, ivec2(0, min(++index, lampCount() - 1)), 0);
    while (index < lampCount() && dot(place.xyz - p, place.xyz - p) * place.w > 1.0);
    return index;
}

void addLamp(inout Glow glow, Site site, int index) {
    LampData lamp = lampNumber(index);
    Incoming light = lampAt(lamp, site.p);
    // Right beside a lamp, a site would be far brighter than the rest of what it stands for.
    float near = min(square(light.distance / (0.3 * site.width + 1e-20)), 1.0);
    float lift = 6.0 * min(light.distance, 1e9) / float(textureSize(lampShadows, 0).x);
    vec3 lux = near * light.illuminance * lampVisibility(lamp, site.p + lift * site.normal);
    if (HAS_FOG) lux *= exp(-depthToLamp(index, Ray(site.p, light.toLight), light.distance, 2));
    scatter(glow, site, lux, light.toLight, lamp.diffuse.rgb, lamp.inverseRangeSquared < 0.0 ? 1.0 : lamp.fogGain);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.y >= imageSize(glows).y) return;
    Site site = siteAt(texel);
    Glow glow = Glow(texelFetch(siteTable, ivec3(texel, siteEmission), 0).rgb, vec3(0));
    if (kLamps != 0) {
        int index = nextInRange(-1, site.p);
        if (index < lampCount()) do addLamp(glow, site, index); while ((index = nextInRange(index, site.p)) < lampCount());
    }
    imageStore(glows, ivec3(texel, 0), packGlow(glow));
}
