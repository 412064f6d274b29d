// Puts the moon and the stars in those pixels of the surfaces' image that show sky.
#version 460
#include "render/context/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0, rgba32f) uniform writeonly image2D surfaces;
layout(binding = 1) uniform usampler2D skyPixels;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, textureSize(skyPixels, 0)))) return;
    uvec4 skyPixel = texelFetch(skyPixels, texel, 0);
    ivec2 pixel = ivec2(skyPixel.w % uint(view.size.x), skyPixel.w / uint(view.size.x));
    if (pixel.y >= int(view.size.y) || texelFetch(distances, pixel, 0).r < skyDistance) return;
    imageStore(surfaces, pixel, vec4(uintBitsToFloat(skyPixel.rgb), 0));
}
