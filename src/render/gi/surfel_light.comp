// Adds the beams to the lamps' light at each surfel, and gives the sky's surfels their radiance.
#version 460
#include "render/fog/ambient.glsl"
#include "render/fog/light_paths.glsl"
#include "render/gi/surfels.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32ui) uniform writeonly uimage2DArray radiances;
layout(binding = 2) uniform usampler2DArray fromLamps;
layout(binding = 3) readonly buffer Visibilities { vec4 visibilities[]; };  // one for each beam
layout(binding = 4) uniform sampler2DArray surround;

// Fog dims the planet, as the column has worked out.
vec3 skyAt(int surfel) {
    vec2 uv = (vec2(surfel % skySurfels.x, surfel / skySurfels.x) + 0.5) / vec2(skySurfels);
    vec3 dimmed = ambientAt(vec3(0, column.bottom, 0), false).below / max(skyLight.fromBelow.rgb, 1e-20);
    return textureLod(surround, vec3(uv, 1), 0.0).rgb * (uv.y < 0.5 && !kGround ? min(dimmed, 1.0) : vec3(1));
}

void addOpenLight(inout SurfelRadiance leaving, Surfel surfel) {
    Harmonics light = harmonicsOf(ambientAt(surfel.p, inFog(surfel)));
    vec3 lean = luma * light.linear / (3.0 * luminanceOf(light.mean) + 1e-30);
    addLobe(leaving, surfel.takesOpenLight * surfel.albedo * (inFog(surfel) ? light.mean : diffuseFrom(light, surfel.normal)), surfel.anisotropy * lean);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.y >= imageSize(radiances).y) return;
    Surfel surfel = surfelAt(texel);
    SurfelRadiance leaving = unpackRadiance(texelFetch(fromLamps, ivec3(texel, 0), 0));
    int index = texel.y * tableWidth + texel.x;
    FOR_EACH_BEAM(beam) {
        vec3 lux = beamIlluminance(beam, surfel.p) * visibilities[kBeamCount * index + beam].rgb * exp(-depthToward(beam, surfel.p).spread);
        scatter(leaving, surfel, lux, view.beams[beam].toLight, view.beams[beam].diffuse.rgb, view.beamFogGains[beam]);
    }
    addOpenLight(leaving, surfel);
    if (index < blackSurfel) leaving = SurfelRadiance(skyAt(index), vec4(0));
    imageStore(radiances, ivec3(texel, 0), packRadiance(leaving));
}
