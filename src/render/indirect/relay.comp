// Adds to each site's light what one set of its links brings.
#version 460
#include "render/indirect/sites.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32ui) uniform writeonly uimage2DArray glows;
layout(binding = 2) uniform usampler2DArray glowsBefore;
layout(binding = 3) uniform usampler2DArray links;
layout(binding = 4) readonly buffer PowerBlock { int power; };

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.y >= imageSize(glows).y) return;
    float anisotropy = texelFetch(siteTable, ivec3(texel, siteNormal), 0).w;
    Glow glow = unpackGlow(texelFetch(glowsBefore, ivec3(texel, 0), 0));
    uint own = uint(texel.y * tableWidth + texel.x);
    int first = power * linksPerSite / 2;
    [[unroll]] for (int i = 0; i < linksPerSite / 2; ++i) {
        uvec4 pair = texelFetch(links, ivec3(texel, first + i), 0);
        addLobe(glow, lightAlong(pair.xy, directionIn(pair.x), glowsBefore, own) / float(linksPerSite), anisotropy * directionIn(pair.y));
        addLobe(glow, lightAlong(pair.zw, directionIn(pair.z), glowsBefore, own) / float(linksPerSite), anisotropy * directionIn(pair.w));
    }
    imageStore(glows, ivec3(texel, 0), packGlow(glow));
}
