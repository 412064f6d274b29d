// The tables of probe_data.h, and the light that surfels send along links.
#ifndef TABLES_GLSL
#define TABLES_GLSL

#include "render/gi/probe_data.h"
#include "render/shaderlib/maths.glsl"

const uint indexMask = (1u << indexBits) - 1u;

ivec3 texelOf(uint item, int field) { return ivec3(item & uint(tableWidth - 1), item / uint(tableWidth), field); }

// A surfel's radiance is an even part and a Henyey-Greenstein lobe, which is exact for one light in fog.
struct SurfelRadiance {
    vec3 mean;
    vec4 lobe;  // its anisotropy along its axis, and 1; times its luminance
};

void addLobe(inout SurfelRadiance leaving, vec3 radiance, vec3 lean) {
    leaving.mean += radiance;
    leaving.lobe += luminanceOf(radiance) * vec4(lean, lean != vec3(0));
}

uvec4 packRadiance(SurfelRadiance leaving) {
    vec3 lean = leaving.lobe.xyz / max(leaving.lobe.w, 1e-30);
    lean *= min(0.9 * inversesqrt(dot(lean, lean) + 1e-9), 1.0);
    return uvec4(floatBitsToUint(min(leaving.mean, 1e25)), packSnorm4x8(vec4(lean, leaving.lobe.w / max(luminanceOf(leaving.mean), 1e-30))));
}

SurfelRadiance unpackRadiance(uvec4 code) {
    vec3 mean = uintBitsToFloat(code.rgb);
    vec4 lobe = unpackSnorm4x8(code.a);
    return SurfelRadiance(mean, luminanceOf(mean) * lobe.w * vec4(lobe.xyz, 1));
}

vec3 directionIn(uint word) {
    ivec2 steps = ivec2(uvec2(word >> indexBits, (word >> indexBits) / uint(directionSteps)) & uint(directionSteps - 1));
    return directionOfOctahedral((vec2(steps) + 0.5) * (2.0 / float(directionSteps)) - 1.0);
}

// A link back to its `own` surfel would meet the lobe that it has made itself, and gain at every pass.
vec3 lightAlong(uvec2 link, vec3 arrival, usampler2DArray radiances, uint own) {
    uvec4 code = texelFetch(radiances, texelOf(link.x & indexMask, 0), 0);
    vec4 lobe = unpackSnorm4x8((link.x & indexMask) == own ? 0u : code.a);
    vec3 lean = lobe.xyz, weight = vec3(ivec3(uvec3(link.y, link.y >> 7, link.y >> 14) & uvec3(127, 127, 63))) / vec3(127, 127, 63);
    float spread = inversesqrt(1.0 + dot(lean, lean - 2.0 * arrival));
    return weight * uintBitsToFloat(code.rgb) * mix(1.0, (1.0 - dot(lean, lean)) * spread * spread * spread, lobe.w);
}

// A ray that found no surfel brings `otherwise`.
vec3 lightOfPair(uvec4 pair, usampler2DArray radiances, vec3 otherwise) {
    vec2 lost = vec2(equal(pair.xz & indexMask, uvec2(blackSurfel)));
    return lightAlong(pair.xy, directionIn(pair.x), radiances, ~0u) + lightAlong(pair.zw, directionIn(pair.z), radiances, ~0u) + (lost.x + lost.y) * otherwise;
}

#endif
