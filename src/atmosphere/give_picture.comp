// Writes the finished radiance to a host's colour image, of whatever format.
#version 460
#include "atmosphere/host_block.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D radiance;
layout(binding = 1) uniform sampler2D surfaces;
layout(binding = 2) uniform writeonly image2D colors;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, textureSize(radiance, 0)))) return;
    imageStore(colors, pixel + host.offset, vec4(preExposed(texelFetch(radiance, pixel, 0).rgb), texelFetch(surfaces, pixel, 0).a));
}
