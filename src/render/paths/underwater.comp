// Gives the pixels that start in the water what their paths found, and the water in front of it as their only blended layer.
#version 460
#include "render/fog/transparent_layers.glsl"
#include "render/paths/reflections.glsl"
#include "render/paths/water_light.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2D surfaces;
layout(binding = 1, rgba32f) uniform writeonly image2DArray layers;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    Ray ray = pixelRay(pixel);
    TransparentLayers seen = transparentLayersAt(pixel);
    if (startsInWater(ray)) {
        float t = texelFetch(distances, pixel, 0).r, near = view.near / axialShare(ray);
        vec3 found = upsampled(reflections, 1, reflectionBlocks, pixel, t, ray.direction, faceNormalOf(texelFetch(gbuffer, pixel, 0)), vec3(0));
        WaterSegment water = waterAlong(Ray(pointOn(ray, near), ray.direction), t - near, wave.lastSegment, 0.0, fract(view.random.zw + vec2(dither(pixel), dither(pixel.yx))));
        imageStore(surfaces, pixel, vec4(found, 1));
        seen = TransparentLayers(water.added, near, water.passing);
    }
    imageStore(layers, ivec3(pixel, 0), vec4(seen.added, seen.nearest));
    imageStore(layers, ivec3(pixel, 1), vec4(seen.passing, 0));
}
