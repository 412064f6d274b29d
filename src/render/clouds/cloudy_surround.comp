// Reduces the dome to a surround. Its second layer leaves out as much of the low haze as the clear one does.
#version 460

#include "render/sky/dome.glsl"
#include "render/sky/surround.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba32f) uniform writeonly image2DArray surround;
layout(binding = 1) uniform sampler2DArray clear;
layout(binding = cloudDomeSlot) uniform sampler2D dome;

void main() {
    const ivec2 taps = ivec2(3, 6);
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec4 sum = vec4(0);
    for (int i = 0; i < taps.x * taps.y; ++i) {
        vec3 direction = surroundDirection(vec2(texel) + (vec2(i % taps.x, i / taps.x) + 0.5) / vec2(taps));
        sum += surroundShare(direction) * vec4(domeToward(dome, direction), 1);
    }
    vec3 left = (texelFetch(clear, ivec3(texel, 1), 0).rgb + 1e-30) / (texelFetch(clear, ivec3(texel, 0), 0).rgb + 1e-30);
    imageStore(surround, ivec3(texel, 0), sum / sum.a);
    imageStore(surround, ivec3(texel, 1), sum / sum.a * vec4(mix(vec3(1), left, cloudAmbientAt(0.0, cloudAddedDownRow).a), 0));
}
