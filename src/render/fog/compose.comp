// Puts sky, air, fog, clouds and blended surfaces over the lit surfaces, and adds the result to the running mean.
#version 460
#include "render/fog/transparent_layers.glsl"
#include "render/fog/apply_media.glsl"
#include "render/fog/cloud_picture.glsl"
#include "render/shaderlib/classic.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0) uniform sampler2D surfaces;
layout(binding = 2, rgba32f) uniform image2D radiance;
layout(binding = 3, rgba32f) uniform image2DArray layers;  // transmittance and depth, inscatter, surface x transmittance

// Its colour is then the share of its light that shadows leave.
bool catchesShadow(ivec2 pixel) { return kShadowCatcher && texelFetch(surfaces, pixel, 0).a < 0.0; }

Backdrop throughAir(ivec2 pixel, Ray ray, float t) {
    if (kFogOnly || startsInWater(ray)) return Backdrop(texelFetch(surfaces, pixel, 0).rgb, vec3(1), vec3(0));
    Haze haze = hazeTo(screenOf(pixel), min(t, grid.range));
    vec3 shadowed = haze.inscatter * shadowedShare(screenOf(pixel), t);
    vec3 surface = texelFetch(surfaces, pixel, 0).rgb;
    bool catches = catchesShadow(pixel);
    if (t < skyDistance && !catches) return Backdrop(surface, haze.transmittance, haze.inscatter - shadowed);
    Backdrop sky = skyToward(ray, catches ? vec3(0) : surface);
    if (catches) return Backdrop(surface * (sky.surface * sky.transmittance + sky.inscatter), vec3(1), vec3(0));
    // The two come from different tables, which must not cancel.
    sky.inscatter -= min(shadowed, (kClouds ? 0.98 : 0.9) * sky.inscatter);
    return sky;
}

// Clouds are a translucent surface, with the air and the fog in front of it. 
Backdrop throughMedia(ivec2 pixel, Ray ray, float t) {
    Backdrop seen = throughAir(pixel, ray, t);
    if (!startsInWater(ray)) applyFog(seen, pixel, ray, t);
    CloudsInFront clouds = cloudsInFront(pixel, startsInWater(ray) ? 0.0 : t);
    if (!kClouds) return seen;
    Haze haze = shadedHazeTo(screenOf(pixel), min(clouds.distance, grid.range));
    Backdrop front = Backdrop(vec3(0), haze.transmittance, haze.inscatter);
    applyFog(front, pixel, ray, clouds.distance);
    attenuate(seen, vec3(clouds.passing), clouds.light * front.transmittance + (1.0 - clouds.passing) * front.inscatter);
    return seen;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    Ray ray = pixelRay(pixel);
    float t = texelFetch(distances, pixel, 0).r;
    Backdrop seen = throughMedia(pixel, ray, t);
    TransparentLayers transparent = transparentLayersAt(pixel);
    if (kTransparency) seen.surface = clampedForBlending(seen.surface, max(1.0 - seen.inscatter, 0.0) / max(seen.transmittance, 1e-25));
    if (kTransparency) attenuate(seen, transparent.passing, transparent.added);
    float uncovered = catchesShadow(pixel) ? saturate(luminanceOf(texelFetch(surfaces, pixel, 0).rgb)) : float(t >= skyDistance);
    // The denoiser's correction may be negative.
    vec4 shown = vec4(seen.surface * seen.transmittance + seen.inscatter, 1.0 - uncovered * smallest(transparent.passing));
    imageStore(radiance, pixel, max(accumulated(imageLoad(radiance, pixel), shown), 0.0));
    if (!kLayers) return;

    // A floor under the weight keeps the surface layer defined behind opaque fog.
    vec3 weight = kClouds ? seen.transmittance + 1e-25 : max(seen.transmittance, 1e-25);
    float depth = firstSample() ? (t < skyDistance ? t * axialShare(ray) : t) : imageLoad(layers, ivec3(pixel, 0)).a;
    imageStore(layers, ivec3(pixel, 0), vec4(max(accumulated(imageLoad(layers, ivec3(pixel, 0)), vec4(weight, 0)).rgb, 1e-25), depth));
    ACCUMULATE(layers, ivec3(pixel, 1), vec4(seen.inscatter, 0));
    ACCUMULATE(layers, ivec3(pixel, 2), vec4(seen.surface * weight, 0));
}
