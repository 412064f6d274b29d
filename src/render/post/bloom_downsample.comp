// One level of the bloom pyramid, from four filtered taps of the level above.
#version 460

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D larger;
layout(binding = 1, rgba32f) uniform writeonly image2D smaller;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(smaller)))) return;
    vec2 uv = (vec2(texel) + 0.5) / vec2(imageSize(smaller)), step = 1.0 / vec2(textureSize(larger, 0));
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; ++i) sum += textureLod(larger, uv + step * (2.0 * vec2(i & 1, i >> 1) - 1.0), 0.0);
    imageStore(smaller, texel, sum / 4.0);
}
