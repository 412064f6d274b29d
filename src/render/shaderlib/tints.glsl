// What blended surfaces leave of a light. A texel holds their product, and in alpha how near the first of them is.
#ifndef TINTS_GLSL
#define TINTS_GLSL

#include "render/shaderlib/constants.h"

// The root spreads a lamp's perspective depths over 16 bits.
float nearnessOf(float shadowDepth) { return sqrt(max(1.0 - shadowDepth, 0.0)); }

// `place` is uv, layer and depth.
vec3 tintAt(sampler2DArray tints, vec4 place) {
    vec4 first = textureGather(tints, place.xyz, 3);
    bool behind = nearnessOf(place.w) < max(max(first.x, first.y), max(first.z, first.w)) - 2.0 / 65535.0;
    vec3 stored = textureLod(tints, place.xyz, 0.0).rgb;
    return behind ? (kTintDepths ? exp(min(1.0 - stored, 0.0)) : stored) : vec3(1);
}

#endif
