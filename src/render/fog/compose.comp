// Puts sky, air and fog over the lit surfaces, and adds the result to the running mean.
#version 460
#include "render/fog/ambient.glsl"
#include "render/fog/classic_fog.glsl"
#include "render/fog/detail.glsl"
#include "render/fog/haze.glsl"
#include "render/sky/sky_view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = froxelsSlot) uniform sampler3D froxels;
layout(binding = 0) uniform sampler2D surfaces;
layout(binding = 1) uniform ClassicFogBlock { ClassicFogData classic; };
layout(binding = 2, rgba32f) uniform image2D radiance;
layout(binding = 3, rgba32f) uniform image2DArray layers;  // transmittance and depth, inscatter, surface x transmittance
layout(binding = 4) uniform sampler3D details;

Backdrop throughAir(ivec2 pixel, Ray ray, float t) {
    Haze haze = hazeTo(screenOf(pixel), min(t, grid.range));
    vec3 shadowed = haze.inscatter * shadowedShare(screenOf(pixel), t);
    if (t < skyDistance) return Backdrop(texelFetch(surfaces, pixel, 0).rgb, haze.transmittance, haze.inscatter - shadowed);
    Backdrop sky = skyToward(ray.direction);
    // The two come from different tables, which must not cancel.
    sky.inscatter -= min(shadowed, 0.9 * sky.inscatter);
    return sky;
}

// x is final; y is an envelope's, which the froxels' detail is still to scale.
vec2 depthOf(FogData fog, Ray ray, vec2 unbounded, float end) {
    if (isKind(fog, sheetedFog)) return vec2(sheetedDepth(fog, ray, unbounded, end), 0);
    vec2 span = vec2(0, end);
    float depth = envelopeDepth(fog, ray, unbounded, span, 12);
    if (!hasDetail(fog) || depth <= 0.0) return vec2(depth, 0);
    return kMarchesPixels ? vec2(fineDepth(fog, ray, span, depth), 0) : vec2(0, depth);
}

float opticalDepth(ivec2 pixel, Ray ray, float end) {
    vec2 sum = vec2(0), unbounded = unboundedSpan(ray);
    FOR_EACH_FOG(viewList(pixel), vec2(0, end), sum += depthOf(fog, ray, unbounded, end))
    if (!ANY_FOG_IS(detailedFog) || kMarchesPixels) return sum.x;
    vec2 detail = textureLod(details, froxelUvw(screenOf(pixel), end), 0.0).xy + 1e-20;
    return sum.x + sum.y * detail.x / detail.y;
}

vec3 fogLightTo(vec2 screen, float t) {
    vec4 sum = textureLod(froxels, froxelUvw(screen, t), 0.0);
    return sum.rgb / max(sum.a, 1e-35);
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
        float depth = opticalDepth(pixel, ray, t);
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
