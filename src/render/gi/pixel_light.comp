// Sums the light along the rays of cache/pixel_rays.h.
#version 460
#include "render/gi/lookups.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2DArray sums;  // a Traced of pixel_filter.glsl
layout(binding = 1) uniform sampler2DArray findings;
layout(binding = 2) uniform usampler2DArray radiances;
layout(binding = 3) uniform usampler2DArray links;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, imageSize(sums).xy))) return;
    Lookup probed = lookupOf(block);
    vec4 diffuse = texelFetch(findings, ivec3(block, foundDiffuse), 0), glossy = texelFetch(findings, ivec3(block, foundGlossy), 0);
    float leaning = 1.0 + dot(probed.light.lean, texelFetch(findings, ivec3(block, foundSurface), 0).xyz);
    vec3 otherwise = kIndirect ? probed.light.diffuse * leaning : vec3(0);
    [[unroll]] for (int i = 0; i < glossyPair; ++i) diffuse.rgb += lightOfPair(texelFetch(links, ivec3(block, i), 0), radiances, otherwise) / float(2 * glossyPair);
    glossy.rgb += 0.5 * mostGlossyWeight * lightOfPair(texelFetch(links, ivec3(block, glossyPair), 0), radiances, otherwise / mostGlossyWeight);

    // At an outline, or on a line, the ray may have met something else than the pixel shows.
    float tolerance = depthTolerance(probed.t, pixelRay(pixelOfBlock(block)).direction, probed.faceNormal);
    bool agrees = abs(diffuse.a - probed.t) < tolerance + 1e-3 * probed.t && diffuse.a > 0.0 && probed.t < skyDistance;
    imageStore(sums, ivec3(block, 0), vec4(diffuse.rgb, agrees ? texelFetch(findings, ivec3(block, foundNearness), 0).r + 1e-12 : 0.0));
    imageStore(sums, ivec3(block, 1), glossy);
}
