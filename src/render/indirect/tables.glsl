// The tables of probe_data.h, and the light that sites send along links.
#ifndef TABLES_GLSL
#define TABLES_GLSL

#include "render/indirect/probe_data.h"
#include "render/medium/maths.glsl"

const uint indexMask = (1u << indexBits) - 1u;

ivec3 texelOf(uint item, int field) { return ivec3(item & uint(tableWidth - 1), item / uint(tableWidth), field); }

// A site's radiance is a Henyey-Greenstein lobe, which is exact for one light and even on a surface.
struct Glow {
    vec3 mean;
    vec3 lean;  // the lobe's anisotropy and axis, times the mean's luminance
};

void addTo(inout Glow glow, vec3 radiance, vec3 lean) {
    glow.mean += radiance;
    glow.lean += luminanceOf(radiance) * lean;
}

uvec4 packGlow(Glow glow) {
    vec3 lean = glow.lean / max(luminanceOf(glow.mean), 1e-30);
    return uvec4(floatBitsToUint(min(glow.mean, 1e25)), packSnorm4x8(vec4(lean * min(0.95 * inversesqrt(dot(lean, lean) + 1e-9), 1.0), 0)));
}

Glow unpackGlow(uvec4 code) {
    vec3 mean = uintBitsToFloat(code.rgb);
    return Glow(mean, luminanceOf(mean) * unpackSnorm4x8(code.a).xyz);
}

vec3 directionIn(uint word) {
    ivec2 steps = ivec2(uvec2(word >> indexBits, (word >> indexBits) / uint(directionSteps)) & uint(directionSteps - 1));
    return directionOfOctahedral((vec2(steps) + 0.5) * (2.0 / float(directionSteps)) - 1.0);
}

vec3 lightAlong(uvec2 link, vec3 arrival, usampler2DArray glows) {
    uvec4 code = texelFetch(glows, texelOf(link.x & indexMask, 0), 0);
    vec3 lean = unpackSnorm4x8(code.a).xyz, weight = vec3(ivec3(uvec3(link.y, link.y >> 7, link.y >> 14) & uvec3(127, 127, 63))) / vec3(127, 127, 63);
    float spread = inversesqrt(1.0 + dot(lean, lean - 2.0 * arrival));
    return weight * uintBitsToFloat(code.rgb) * ((1.0 - dot(lean, lean)) * spread * spread * spread);
}

#endif
