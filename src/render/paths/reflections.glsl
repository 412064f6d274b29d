// A pixel's sharp reflection, refraction and traced shadows, from the nearest blocks that lie on its own surface.
#ifndef REFLECTIONS_GLSL
#define REFLECTIONS_GLSL

#include "render/gi/occlusion.glsl"
#include "render/gi/probe_data.h"
#include "render/paths/path_data.h"

layout(binding = reflectionsSlot) uniform sampler2DArray reflections;
layout(binding = reflectionBlocksSlot) readonly buffer ReflectionBlocks { BlockData reflectionBlocks; };
layout(binding = areaShadowsSlot) uniform sampler2DArray areaShadows;
layout(binding = areaShadowBlocksSlot) readonly buffer AreaShadowBlocks { BlockData areaShadowBlocks; };

// `otherwise` stands in where no block has one.
vec3 upsampled(sampler2DArray image, int layer, BlockData spacing, ivec2 pixel, float t, vec3 direction, vec3 faceNormal, vec3 otherwise) {
    vec2 place = vec2(pixel - spacing.pick) / float(spacing.side), low = floor(place);
    float perMetre = 1.0 / (float(spacing.side) * depthTolerance(t, direction, faceNormal));
    vec4 sum = 1e-12 * vec4(otherwise, 1);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        vec2 block = low + vec2(i & 1, i >> 1), nearness = 1.0001 - abs(block - place);
        vec4 other = texelFetch(image, ivec3(clamp(ivec2(block), ivec2(0), textureSize(image, 0).xy - 1), layer), 0);
        sum += sign(other.a) * square(nearness.x * nearness.y) * max(saturate(2.0 - abs(other.a - t) * perMetre), 1e-4 * float(layer)) * vec4(other.rgb, 1);
    }
    return sum.rgb / sum.a;
}

#endif
