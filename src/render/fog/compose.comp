// Puts sky, air and fog over the lit surfaces, and adds the result to the running mean.
#version 460
#include "render/fog/ambient.glsl"
#include "render/fog/classic_fog.glsl"
#include "render/fog/froxels.glsl"
#include "render/sky/aerial.glsl"
#include "render/sky/sky_view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0) uniform sampler2D surfaces;
layout(binding = 1) uniform ClassicFogBlock { ClassicFogData classic; };
layout(binding = 2, rgba32f) uniform image2D radiance;
layout(binding = 3, rgba32f) uniform image2DArray layers;  // transmittance and depth, inscatter, surface x transmittance

Backdrop throughAir(ivec2 pixel, Ray ray, float t) {
    if (t >= skyDistance) return skyToward(ray.direction);
    Haze haze = hazeTo(screenOf(pixel), t);
    return Backdrop(texelFetch(surfaces, pixel, 0).rgb, haze.transmittance, haze.inscatter);
}

void veil(inout Backdrop seen, float transmittance, vec3 added) {
    seen.transmittance *= transmittance;
    seen.inscatter = seen.inscatter * transmittance + added;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    Ray ray = pixelRay(pixel);
    float t = texelFetch(distances, pixel, 0).r;
    Backdrop seen = throughAir(pixel, ray, t);
    if (HAS_FOG) {
        float depth = opticalDepth(ray, t).x;
        veil(seen, exp(-depth), opacityOf(depth) * fogLightTo(screenOf(pixel), t));
    }
    if (kClassicFog) {
        float surviving = classicFogFactor(classic, ray, t);
        float luminance = classic.luminance < 0.0 ? luminanceOf(skyLight.horizon.rgb) : classic.luminance;
        veil(seen, surviving, (1.0 - surviving) * luminance * classic.color);
    }
    ACCUMULATE(radiance, pixel, vec4(seen.surface * seen.transmittance + seen.inscatter, t < skyDistance ? 1 : 0));
    if (!kLayers) return;

    // A floor under the weight keeps the surface layer defined behind opaque fog.
    vec3 weight = max(seen.transmittance, 1e-25);
    float depth = firstSample() ? (t < skyDistance ? t * axialShare(ray) : t) : imageLoad(layers, ivec3(pixel, 0)).a;
    imageStore(layers, ivec3(pixel, 0), vec4(accumulated(imageLoad(layers, ivec3(pixel, 0)), vec4(weight, 0)).rgb, depth));
    ACCUMULATE(layers, ivec3(pixel, 1), vec4(seen.inscatter, 0));
    ACCUMULATE(layers, ivec3(pixel, 2), vec4(seen.surface * weight, 0));
}
