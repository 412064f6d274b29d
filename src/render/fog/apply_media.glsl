// What air, fog and classic fog do to a surface at any distance along a pixel's ray.
#ifndef APPLY_MEDIA_GLSL
#define APPLY_MEDIA_GLSL

#include "render/fog/ambient.glsl"
#include "render/fog/classic_fog.glsl"
#include "render/fog/detail.glsl"
#include "render/fog/haze.glsl"
#include "render/sky/sky_view.glsl"

layout(binding = froxelsSlot) uniform sampler3D froxels;
layout(binding = fogDetailsSlot) uniform sampler3D details;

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

void attenuate(inout Backdrop seen, vec3 transmittance, vec3 added) {
    seen.transmittance *= transmittance;
    seen.inscatter = seen.inscatter * transmittance + added;
}

void applyFog(inout Backdrop seen, ivec2 pixel, Ray ray, float t) {
    if (HAS_FOG) {
        float depth = opticalDepth(pixel, ray, t);
        attenuate(seen, vec3(exp(-depth)), opacityOf(depth) * fogLightTo(screenOf(pixel), t));
    }
    if (kClassicFog) {
        float surviving = classicFogFactor(classic, ray, t);
        float luminance = classic.luminance < 0.0 ? luminanceOf(skyLight.horizon.rgb) : classic.luminance;
        attenuate(seen, vec3(surviving), (1.0 - surviving) * luminance * classic.color);
    }
}

#endif
