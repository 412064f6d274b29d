// Shading keeps what the denoiser needs.
#ifndef MOMENTS_GLSL
#define MOMENTS_GLSL

#include "render/context/view.glsl"
#include "render/denoise/denoise_data.h"

layout(binding = momentsSlot, rgba32f) uniform image2DArray moments;

void addMoments(ivec2 pixel, vec3 reflected, vec3 albedo, vec3 normal, float t) {
    ACCUMULATE(moments, ivec3(pixel, reflectedMoment), vec4(reflected, square(min(luminanceOf(reflected), 1e15)) / (luminanceOf(albedo) + 1e-6)));
    ACCUMULATE(moments, ivec3(pixel, albedoMoment), vec4(albedo, 0));
    ACCUMULATE(moments, ivec3(pixel, normalMoment), vec4(normal, 1.0 / t));
}

#endif
