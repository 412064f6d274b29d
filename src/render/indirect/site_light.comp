// Adds the beams to the lamps' light at each site, and gives the sky's sites their radiance.
#version 460
#include "render/fog/ambient.glsl"
#include "render/fog/light_paths.glsl"
#include "render/indirect/sites.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32ui) uniform writeonly uimage2DArray glows;
layout(binding = 2) uniform usampler2DArray fromLamps;
layout(binding = 3) uniform usampler2DArray unshadowed;  // a colour for each beam
layout(binding = 4) uniform sampler2DArray surround;

// Fog dims the planet, as the column has worked out.
vec3 skyAt(int site) {
    vec2 uv = (vec2(site % skySites.x, site / skySites.x) + 0.5) / vec2(skySites);
    vec3 dimmed = ambientAt(vec3(0, column.bottom, 0), false).below / max(skyLight.fromBelow.rgb, 1e-20);
    return textureLod(surround, vec3(uv, 1), 0.0).rgb * (uv.y < 0.5 && !kGround ? min(dimmed, 1.0) : vec3(1));
}

void addOpenLight(inout Glow glow, Site site) {
    Harmonics light = harmonicsOf(ambientAt(site.p, inFog(site)));
    vec3 lean = luma * light.linear / (3.0 * luminanceOf(light.mean) + 1e-30);
    addLobe(glow, site.takesOpenLight * site.albedo * (inFog(site) ? light.mean : diffuseFrom(light, site.normal)), site.anisotropy * lean);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.y >= imageSize(glows).y) return;
    Site site = siteAt(texel);
    Glow glow = unpackGlow(texelFetch(fromLamps, ivec3(texel, 0), 0));
    uvec4 colors = texelFetch(unshadowed, ivec3(texel, 0), 0);
    FOR_EACH_BEAM(beam) {
        vec3 lux = beamIlluminance(beam, site.p) * unpackUnorm4x8(colors[beam]).rgb * exp(-depthToward(beam, site.p, 1.0).spread);
        scatter(glow, site, lux, view.beams[beam].toLight, view.beams[beam].diffuse.rgb, view.beamFogGains[beam]);
    }
    addOpenLight(glow, site);
    int index = texel.y * tableWidth + texel.x;
    if (index < blackSite) glow = Glow(skyAt(index), vec4(0));
    imageStore(glows, ivec3(texel, 0), packGlow(glow));
}
