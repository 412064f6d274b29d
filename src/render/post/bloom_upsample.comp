// Adds a blurred level of the pyramid to the one above. Equal energy in each octave is the 1 / r^2 glare of a lens.
#version 460

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D smaller;
layout(binding = 1, rgba32f) uniform image2D larger;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(larger)))) return;
    vec2 uv = (vec2(texel) + 0.5) / vec2(imageSize(larger)), step = 0.6 / vec2(textureSize(smaller, 0));
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; ++i) sum += textureLod(smaller, uv + step * (2.0 * vec2(i & 1, i >> 1) - 1.0), 0.0);
    imageStore(larger, texel, imageLoad(larger, texel) + sum / 4.0);
}
