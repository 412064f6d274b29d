// Averages the traced light over a whole set of directions.
#version 460
#include "render/gi/pixel_filter.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2DArray blended;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, imageSize(blended).xy))) return;
    Traced mean = filtered(block, 1.0);
    imageStore(blended, ivec3(block, 0), mean.diffuse);
    imageStore(blended, ivec3(block, 1), mean.glossy);
}
