// Walks each row of the terrain away from the light, and keeps the crest that stands highest across its rays.
#version 460
#include "render/shaderlib/maths.glsl"
#include "render/shadows/sweep_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform SweepBlock { FIRST_UNIFORM SweepData sweep; };
layout(binding = 1) uniform sampler2D heights;
layout(binding = 2, rgba32f) uniform writeonly image2DArray shadows;

void main() {
    const float nothing = -1e6;
    int side = imageSize(shadows).x, row = int(gl_WorkGroupID.x * 64 + gl_LocalInvocationIndex);
    vec2 crest = vec2(nothing, 0), samples = vec2(textureSize(heights, 0));
    for (int column = 0; column < side; ++column) {
        vec2 centred = (vec2(column, row) + 0.5) / float(side) - 0.5;
        vec2 field = sweep.fieldPerU * centred.x + sweep.fieldPerV * centred.y;
        float up = sweep.upPerU * centred.x + sweep.upPerHeight * textureLod(heights, tableUv(field + 0.5, samples), 0.0).r;
        float ground = max(abs(field.x), abs(field.y)) <= 0.5 ? up : nothing;
        imageStore(shadows, ivec3(column, row, sweep.layer), vec4(crest, ground, 0));
        crest = ground >= crest.x ? vec2(ground, centred.x + 0.5) : crest;
    }
}
