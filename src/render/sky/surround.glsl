// The mapping of the small panoramas that light surfaces. Rows crowd at the horizon.
#ifndef SURROUND_GLSL
#define SURROUND_GLSL

#include "render/shaderlib/maths.glsl"
#include "render/sky/sky_data.h"

vec3 surroundDirection(vec2 texels) {
    vec2 signedUv = 2.0 * texels / vec2(surroundSize) - 1.0;
    float y = signedUv.y * abs(signedUv.y), ring = sqrt(1.0 - y * y);
    return vec3(ring * sin(pi * signedUv.x), y, ring * cos(pi * signedUv.x));
}

vec3 surroundDirection(ivec2 texel) { return surroundDirection(vec2(texel) + 0.5); }

vec2 surroundUv(vec3 direction) {
    return 0.5 + 0.5 * vec2(atan(direction.x, direction.z + 1e-15) / pi, signedRoot(direction.y));
}

// A texel's share of the sphere.
float surroundShare(vec3 direction) { return 2.0 * sqrt(abs(direction.y)) / float(surroundSize.x * surroundSize.y); }

#endif
