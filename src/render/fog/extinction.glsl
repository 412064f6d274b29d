// Optical depth through the scene's fogs.
#ifndef EXTINCTION_GLSL
#define EXTINCTION_GLSL

#include "render/fog/closed_forms.glsl"
#include "render/fog/fog_data.h"
#include "render/medium/view.glsl"

layout(binding = fogsSlot) uniform FogBlock { FogData fogs[maxFogs]; };
layout(binding = fogColumnSlot) uniform FogColumnBlock { FogColumnData column; };

#define HAS_FOG (kFogKinds != 0)
#define FOR_EACH_FOG(i) FOR_EACH(i, HAS_FOG ? (kOneFog ? 1 : column.fogCount) : 0, kOneFog)

// A scene with one kind of fog needs no test, and a kind that it lacks needs no code.
bool isKind(int kind, int kinds) {
    return (kFogKinds & kinds) != 0 && ((kFogKinds & ~(kinds | softVolumeFog)) == 0 || (kind & kinds) != 0);
}

// Unbounded fog ends at a sphere round the scene.
vec2 unboundedSpan(Ray ray) {
    return ellipsoidSpan(ray.origin - view.sceneCentre, ray.direction, vec3(unboundedFogRadius));
}

float softDensity(FogData fog, vec3 local) {
    if (isKind(fog.kind, boxFog)) return saturate(smallest(fog.halfSize - abs(local)) / fog.falloff);
    float outer = length(local / fog.halfSize), inner = length(local / (fog.halfSize - fog.falloff));
    return inner <= 1.0 ? 1.0 : saturate((1.0 - outer) / (1.0 - outer / inner));
}

vec2 volumeSpan(FogData fog, Ray local, float inset) {
    vec3 halfSize = fog.halfSize - inset;
    return isKind(fog.kind, boxFog) ? boxSpan(local.origin, local.direction, halfSize)
                                    : ellipsoidSpan(local.origin, local.direction, halfSize);
}

// A soft volume's core is exact. Its rim, before and after, has no closed form and takes the midpoint rule.
float softVolumeLength(FogData fog, Ray local, vec2 span) {
    const int steps = 12;
    vec2 core = overlap(span, volumeSpan(fog, local, fog.falloff));
    if (core.y <= core.x) core = vec2(0.5 * (span.x + span.y));
    vec2 strides = vec2(core.x - span.x, span.y - core.y) / float(steps);
    float total = core.y - core.x;
    for (int i = 0; i < steps; ++i) {
        vec2 t = vec2(span.x, core.y) + (float(i) + 0.5) * strides;
        total += strides.x * softDensity(fog, pointOn(local, t.x)) + strides.y * softDensity(fog, pointOn(local, t.y));
    }
    return total;
}

// The fog's optical depth over `span`, which shrinks to the part that can hold any.
float fogDepth(FogData fog, Ray ray, vec2 unbounded, inout vec2 span) {
    float start = dot(fog.planes[0], vec4(ray.origin, 1)), slope = dot(fog.planes[0].xyz, ray.direction);
    float metres = 0.0;
    if (isKind(fog.kind, boxFog | ellipsoidFog)) {
        mat3x4 planes = mat3x4(fog.planes[0], fog.planes[1], fog.planes[2]);
        Ray local = Ray(vec4(ray.origin, 1) * planes, vec4(ray.direction, 0) * planes);
        span = overlap(span, volumeSpan(fog, local, 0.0));
        metres = lengthOf(span);
        if ((kFogKinds & softVolumeFog) != 0 && fog.falloff > 0.0 && metres > 0.0) {
            metres = softVolumeLength(fog, local, span);
        }
    } else {
        span = overlap(span, unbounded);
    }
    if (isKind(fog.kind, heightFog)) {
        vec2 ends = (start + slope * span) / fog.falloff;
        metres = lengthOf(span) * meanExponentialDensity(ends.x, ends.y);
    }
    if (isKind(fog.kind, halfSpaceFog)) {
        vec2 ends = start + slope * span;
        metres = lengthOf(span) * (fog.falloff > 0.0 ? meanDepth(ends.x, ends.y) / fog.falloff : submergedShare(ends.x, ends.y));
        span = overlap(span, slabSpan(start, slope, -1e10, 0.0));
    }
    if (isKind(fog.kind, layerFog)) {
        span = overlap(span, slabSpan(start, slope, -fog.halfSize.x, 0.0));
        metres = layerLength(start, slope, span, fog.halfSize.x, fog.falloff);
    }
    return span.y > span.x ? fog.extinction * metres : 0.0;
}

// x is the optical depth. y leaves out what scatters forward, and so stays near the beam.
vec2 opticalDepth(Ray ray, float end) {
    vec2 sum = vec2(0);
    vec2 unbounded = unboundedSpan(ray);
    FOR_EACH_FOG(i) {
        vec2 span = vec2(0, end);
        sum += fogDepth(fogs[i], ray, unbounded, span) * vec2(1, 1.0 - fogs[i].forwardShare);
    }
    return sum;
}

// The shares of a beam that arrive through the fog unscattered, and scattered forward.
vec2 beamThroughFog(int beam, vec3 p) {
    vec2 arriving = exp(-opticalDepth(Ray(p, view.beams[beam].toLight), skyDistance));
    return vec2(arriving.x, arriving.y - arriving.x);
}

// Forward-scattered light spreads into shadows, the more so the less of the beam is left.
float haloVisibility(float visibility, vec2 arriving) {
    return mix(visibility, 1.0, arriving.y / (arriving.x + arriving.y + 1e-20));
}

#endif
