// Smooths the traced light as far as nothing near can make it change (Ward 1988). It then replaces the probes' light.
#version 460
#include "render/gi/pixel_filter.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32ui) uniform writeonly uimage2DArray found;

void main() {
    const float widestStride = 5.0, strideOverClearance = 0.06;
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, imageSize(found).xy))) return;
    Lookup own = lookupOf(block);
    float width = blockWidthAt(own.t), nearness = texelFetch(sums, ivec3(block, 0), 0).a;
    Traced mean = filtered(block, clamp(strideOverClearance / (nearness * width + 1e-20), 1.8, widestStride) * (0.75 + 0.5 * view.random.x));
    if (mean.diffuse.a > 0.0) {
        float leaning = 1.0 + dot(own.light.lean, texelFetch(findings, ivec3(block, foundSurface), 0).xyz);
        own.light = SurfaceLight(mean.diffuse.rgb / leaning, own.light.lean, mean.glossy.rgb, mean.glossy.a, min(own.light.spacing, 3.0 * width));
    } else {
        // The pixels will take this share from the clear sky alone.
        own.light.openShare = 0.0;
        own.light.glossy = own.light.diffuse;
    }
    STORE_LOOKUP(found, block, own);
}
