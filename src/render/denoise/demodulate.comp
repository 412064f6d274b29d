// Divides the albedo out of the gathered light, and finds the variance of that mean's luminance.
#version 460
#include "render/context/view.glsl"
#include "render/denoise/denoise_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer DenoiseBlock { DenoiseData denoise; };
layout(binding = 1, rgba32f) uniform writeonly image2D light;
layout(binding = momentsSlot) uniform sampler2DArray moments;

float varianceAt(ivec2 pixel) {
    ivec2 inside = clamp(pixel, ivec2(0), ivec2(view.size) - 1);
    vec4 reflected = texelFetch(moments, ivec3(inside, reflectedMoment), 0);
    float albedo = luminanceOf(texelFetch(moments, ivec3(inside, albedoMoment), 0).rgb) + 1e-6;
    return max(reflected.a / albedo - square(min(luminanceOf(reflected.rgb), 1e15) / albedo), 0.0) / (denoise.lightings - 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    vec3 reflected = texelFetch(moments, ivec3(pixel, reflectedMoment), 0).rgb, albedo = texelFetch(moments, ivec3(pixel, albedoMoment), 0).rgb;
    // A few samples say little of their variance, so it is pooled.
    float variance = varianceAt(pixel);
    [[unroll]] for (int i = 0; i < 4; ++i) variance += varianceAt(pixel + denoise.stride * (2 * ivec2(i & 1, i >> 1) - 1));
    // A channel that is not reflected takes the luminance.
    float grey = luminanceOf(reflected) / (luminanceOf(albedo) + 1e-6);
    imageStore(light, pixel, vec4((reflected + 1e-4 * grey) / (albedo + 1e-4), min(0.2 * variance, 1e30)));
}
