// Optical depth through one fog's envelope: its shape, at the mean of its noise and texture.
#ifndef EXTINCTION_GLSL
#define EXTINCTION_GLSL

#include "render/fog/closed_forms.glsl"
#include "render/fog/fog_table.glsl"

// Unbounded fog ends at a sphere round the scene.
vec2 unboundedSpan(Ray ray) {
    return ellipsoidSpan(ray.origin - view.sceneCentre, ray.direction, vec3(unboundedFogRadius));
}

mat3x4 planesOf(FogData fog) { return mat3x4(fog.planes[0], fog.planes[1], fog.planes[2]); }

// A billowing top is, on average, a softer one.
vec2 layerSoftness(FogData fog) { return fog.falloff + vec2(0, 2.0 * fog.halfSize.y); }

float softDensity(FogData fog, vec3 local) {
    if (isKind(fog, boxFog)) return saturate(smallest(fog.halfSize - abs(local)) / fog.falloff);
    float outer = length(local / fog.halfSize), inner = length(local / (fog.halfSize - fog.falloff));
    return inner <= 1.0 ? 1.0 : saturate((1.0 - outer) / (1.0 - outer / inner));
}

// For a point within the span that envelopeDepth() gives.
float envelopeDensity(FogData fog, vec3 local) {
    if (isKind(fog, heightFog)) return exp(-max(local.x, 0.0) / fog.falloff);
    if (isKind(fog, halfSpaceFog)) return fog.falloff > 0.0 ? max(-local.x, 0.0) / fog.falloff : 1.0;
    if (isKind(fog, layerFog)) return layerDensity(local.x, fog.halfSize.x, layerSoftness(fog));
    return isKind(fog, softFog) ? softDensity(fog, local) : 1.0;
}

vec2 volumeSpan(FogData fog, Ray local, float inset) {
    vec3 halfSize = fog.halfSize - inset;
    return isKind(fog, boxFog) ? boxSpan(local.origin, local.direction, halfSize)
                               : ellipsoidSpan(local.origin, local.direction, halfSize);
}

// A soft volume's core is exact. Its rim, before and after, has no closed form and takes the midpoint rule.
float softVolumeLength(FogData fog, Ray local, vec2 span, int steps) {
    vec2 core = overlap(span, volumeSpan(fog, local, fog.falloff));
    if (core.y <= core.x) core = vec2(0.5 * (span.x + span.y));
    vec2 strides = vec2(core.x - span.x, span.y - core.y) / float(steps);
    float total = core.y - core.x;
    int i = 0;
    do {
        vec2 t = vec2(span.x, core.y) + (float(i) + 0.5) * strides;
        total += strides.x * softDensity(fog, pointOn(local, t.x)) + strides.y * softDensity(fog, pointOn(local, t.y));
    } while (++i < steps);
    return total;
}

// The optical depth over `span`, which shrinks to the part that can hold any fog.
float envelopeDepth(FogData fog, Ray ray, vec2 unbounded, inout vec2 span, int rimSteps) {
    float start = dot(fog.planes[0], vec4(ray.origin, 1)), slope = dot(fog.planes[0].xyz, ray.direction);
    float metres = 0.0;
    if (isKind(fog, volumeFog)) {
        Ray local = Ray(vec4(ray.origin, 1) * planesOf(fog), vec4(ray.direction, 0) * planesOf(fog));
        span = overlap(span, volumeSpan(fog, local, 0.0));
        metres = lengthOf(span);
        if (isKind(fog, softFog) && metres > 0.0) metres = softVolumeLength(fog, local, span, rimSteps);
    } else {
        span = overlap(span, unbounded);
    }
    if (isKind(fog, heightFog)) {
        // Marches skip the height above which even a level ray finds next to nothing.
        float ceiling = fog.falloff * (4.0 + log(1.0 + fog.extinction * unboundedFogRadius));
        if (isKind(fog, noisyFog)) span = overlap(span, slabSpan(start, slope, -1e10, ceiling));
        vec2 ends = (start + slope * span) / fog.falloff;
        metres = lengthOf(span) * meanExponentialDensity(ends.x, ends.y);
    }
    if (isKind(fog, halfSpaceFog)) {
        vec2 ends = start + slope * span;
        metres = lengthOf(span) * (fog.falloff > 0.0 ? meanDepth(ends.x, ends.y) / fog.falloff : submergedShare(ends.x, ends.y));
        span = overlap(span, slabSpan(start, slope, -1e10, 0.0));
    }
    if (isKind(fog, layerFog)) {
        span = overlap(span, slabSpan(start, slope, -fog.halfSize.x, 0.0));
        metres = layerLength(start, slope, span, fog.halfSize.x, layerSoftness(fog));
    }
    return span.y > span.x ? fog.extinction * metres : 0.0;
}

#endif
