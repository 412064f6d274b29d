// A pixel's sharp reflection, from the nearest blocks that lie on its own surface.
#ifndef REFLECTIONS_GLSL
#define REFLECTIONS_GLSL

#include "render/gi/occlusion.glsl"
#include "render/gi/probe_data.h"
#include "render/paths/path_data.h"

layout(binding = reflectionsSlot) uniform sampler2D reflections;
layout(binding = reflectionBlocksSlot) readonly buffer ReflectionBlocks { BlockData reflectionBlocks; };

// `otherwise` stands in where no block has one.
vec3 reflectionAt(ivec2 pixel, float t, vec3 direction, vec3 faceNormal, vec3 otherwise) {
    vec2 place = vec2(pixel - reflectionBlocks.pick) / float(reflectionBlocks.side), low = floor(place);
    float perMetre = 1.0 / (float(reflectionBlocks.side) * depthTolerance(t, direction, faceNormal));
    vec4 sum = 1e-9 * vec4(otherwise, 1);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        vec2 block = low + vec2(i & 1, i >> 1), nearness = 1.0001 - abs(block - place);
        vec4 other = texelFetch(reflections, clamp(ivec2(block), ivec2(0), textureSize(reflections, 0) - 1), 0);
        sum += sign(other.a) * square(nearness.x * nearness.y) * saturate(2.0 - abs(other.a - t) * perMetre) * vec4(other.rgb, 1);
    }
    return sum.rgb / sum.a;
}

#endif
