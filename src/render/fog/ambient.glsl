// The light of the open, which needs no meshes. It is the sky as the fog overhead lets it through, plus the diffuse
// light of that fog and of the ground, by height. With kProbes, it serves only where the probes end or lack detail.
#ifndef AMBIENT_GLSL
#define AMBIENT_GLSL

#include "render/fog/fog_table.glsl"
#include "render/shaderlib/harmonics.glsl"
#include "render/sky/panorama.glsl"
#include "render/sky/surround.glsl"

layout(binding = skyLightSlot) uniform SkyLightBlock { SkyLightData skyLight; };
layout(binding = ambientSlot) uniform sampler2D ambientTable;
layout(binding = skyReflectionSlot) uniform sampler3D skyReflection;

struct Ambient {
    vec3 above;  // even radiance from each half of the sphere
    vec3 below;
    float sky;  // the share of the clear sky that adds to it
};

// Fog reads rows of its own, in which the beams have their fog gain.
Ambient ambientAt(vec3 p, bool forFog) {
    float level = HAS_FOG ? pow(clamp((p.y - column.bottom) / column.height, 1e-20, 1.0), column.exponent) : 0.0;
    vec2 uv = vec2(tableUv(vec2(level), vec2(columnLevels)).x, forFog ? 0.625 : 0.125);
    vec4 down = textureLod(ambientTable, uv, 0.0);
    return Ambient(down.rgb, textureLod(ambientTable, uv + vec2(0, 0.25), 0.0).rgb, down.a);
}

Harmonics harmonicsOf(Ambient ambient) {
    Harmonics light;
    light.mean = ambient.sky * skyLight.upper[0].rgb + 0.5 * (ambient.above + ambient.below);
    light.linear = ambient.sky * mat3(skyLight.upper[1].rgb, skyLight.upper[2].rgb, skyLight.upper[3].rgb);
    light.linear[1] += 0.75 * (ambient.above - ambient.below);
    [[unroll]] for (int i = 0; i < 5; ++i) light.quadratic[i] = ambient.sky * skyLight.upper[4 + i].rgb;
    return light;
}

Harmonics ambientRadiance(vec3 p) { return harmonicsOf(ambientAt(p, true)); }

// The same light in a glossy lobe, which needs more detail than harmonics hold.
vec3 glossyFrom(Ambient ambient, vec3 direction, float roughness) {
    float level = (roughness * float(reflectionLevels - 1) + 0.5) / float(reflectionLevels);
    vec4 upper = textureLod(skyReflection, vec3(surroundUv(direction), level), 0.0);
    if (kPanorama && !kClouds) {
        // A smooth surface shows the picture itself, and its lower half too unless the ground is in the way.
        float lobe = 1.5 * square(roughness);
        vec3 sharp = panoramaToward(normalize(direction + 2.0 * min(lobe, 0.3) * (view.random.xyz - 0.5)), max(lobe, 0.002));
        upper.rgb = mix(sharp * upper.a, upper.rgb, smoothstep(0.3, 0.5, roughness));
        ambient.below *= mix(vec3(1), sharp / max(skyLight.fromBelow.rgb, 1e-20), column.lightsFromBelow * (1.0 - smoothstep(0.3, 0.7, roughness)));
    }
    return ambient.sky * upper.rgb + mix(ambient.below, ambient.above, upper.a);
}

#endif
