// Adds to each surfel's light what one set of its links brings.
#version 460
#include "render/gi/surfels.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32ui) uniform writeonly uimage2DArray radiances;
layout(binding = 2) uniform usampler2DArray radiancesBefore;
layout(binding = 3) uniform usampler2DArray links;
layout(binding = 4) readonly buffer PowerBlock { int power; };

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.y >= imageSize(radiances).y) return;
    float anisotropy = texelFetch(surfelTable, ivec3(texel, surfelNormal), 0).w;
    SurfelRadiance leaving = unpackRadiance(texelFetch(radiancesBefore, ivec3(texel, 0), 0));
    uint own = uint(texel.y * tableWidth + texel.x);
    int first = power * linksPerSurfel / 2;
    [[unroll]] for (int i = 0; i < linksPerSurfel / 2; ++i) {
        uvec4 pair = texelFetch(links, ivec3(texel, first + i), 0);
        addLobe(leaving, lightAlong(pair.xy, directionIn(pair.x), radiancesBefore, own) / float(linksPerSurfel), anisotropy * directionIn(pair.y));
        addLobe(leaving, lightAlong(pair.zw, directionIn(pair.z), radiancesBefore, own) / float(linksPerSurfel), anisotropy * directionIn(pair.w));
    }
    imageStore(radiances, ivec3(texel, 0), packRadiance(leaving));
}
