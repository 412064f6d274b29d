// The fogs over one step of a column, as one medium.
#ifndef MIXTURE_GLSL
#define MIXTURE_GLSL

#include "render/fog/columns.glsl"
#include "render/fog/detail.glsl"

// From `albedo` on, these are means, weighted by optical depth.
struct Mixture {
    float depth;
    vec2 detail;  // the depth of the fogs that have any, and of their envelopes
    vec2 span;
    vec3 albedo;
    vec3 emission;
    float anisotropy;
    float cloudShare;
    vec3 beamScattering[maxBeams];
};

// `trace` is added everywhere, so that a pixel whose fog the columns miss still finds light.
void mixIn(inout Mixture sum, FogData fog, Ray ray, vec2 unbounded, vec2 span, float trace) {
    float depth = min(envelopeDepth(fog, ray, unbounded, span, 2), 1e10);
    if (hasDetail(fog) && depth > 0.0) {
        float t = mix(span.x, span.y, view.random.w);
        vec2 densities = densitiesAt(fog, pointOn(ray, t), 0.5 * max(cellWidthAt(t), grid.blur * lengthOf(span)));
        // The envelope of a billowing top thins to nothing, which one sample must not divide by.
        float detailed = isKind(fog, layerFog) ? fog.extinction * lengthOf(span) * densities.x : depth * densities.x / max(densities.y, 1e-20);
        sum.detail += vec2(detailed, depth);
        depth = detailed;
    }
    sum.span = depth > 0.0 ? vec2(min(sum.span.x, span.x), max(sum.span.y, span.y)) : sum.span;
    depth += trace;
    vec3 scattering = depth * fog.albedo;
    sum.depth += depth;
    sum.albedo += scattering;
    sum.emission += depth * fog.emission;
    sum.anisotropy += luminanceOf(scattering) * fog.anisotropy;
    sum.cloudShare += isKind(fog, cloudFog) ? depth * fog.cloudShare : 0.0;
    FOR_EACH_BEAM(beam) {
        sum.beamScattering[beam] += scattering * henyeyGreenstein(dot(ray.direction, view.beams[beam].toLight), fog.anisotropy);
    }
}

Mixture mixtureOver(Ray ray, int list, vec2 unbounded, vec2 range, float trace) {
    Mixture sum = Mixture(0.0, vec2(0), range.yx, vec3(0), vec3(0), 0.0, 0.0, vec3[](vec3(0), vec3(0), vec3(0), vec3(0)));
    FOR_EACH_FOG(list, range, mixIn(sum, fog, ray, unbounded, range, trace))
    float perDepth = 1.0 / sum.depth;
    sum.span = sum.span.y > sum.span.x ? sum.span : range;
    sum.anisotropy /= max(luminanceOf(sum.albedo), 1e-35);
    sum.albedo *= perDepth;
    sum.emission *= perDepth;
    sum.cloudShare *= perDepth;
    FOR_EACH_BEAM(beam) sum.beamScattering[beam] *= perDepth;
    return sum;
}

struct Steps {
    vec2 span;
    float count;
};

void addSteps(inout Steps steps, FogData fog, Ray ray, vec2 unbounded, vec2 span) {
    if (!hasDetail(fog) || envelopeDepth(fog, ray, unbounded, span, 1) <= 0.0) return;
    steps.span = vec2(min(steps.span.x, span.x), max(steps.span.y, span.y));
    steps.count = max(steps.count, ceil(lengthOf(span) / max(fog.stride, cellWidthAt(span.x))));
}

// How to split the part of a slice that has detail.
Steps stepsOver(Ray ray, int list, vec2 unbounded, vec2 slice) {
    Steps steps = Steps(slice.yx, 1.0);
    if (ANY_FOG_IS(detailedFog)) {
        FOR_EACH_FOG(list, slice, addSteps(steps, fog, ray, unbounded, slice))
    }
    return Steps(steps.span, min(steps.count, float(grid.mostSteps)));
}

#endif
