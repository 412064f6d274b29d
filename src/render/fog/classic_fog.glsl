// The screen fog of game engines, as in Unity's global fog.
#ifndef CLASSIC_FOG_GLSL
#define CLASSIC_FOG_GLSL

#include "render/fog/closed_forms.glsl"
#include "render/fog/fog_data.h"
#include "render/context/view.glsl"

// The share of the scene that survives.
float classicFogFactor(ClassicFogData fog, Ray ray, float t) {
    if (t >= skyDistance && fog.sky == 0.0) return 1.0;
    t = t >= skyDistance ? unboundedFogRadius : t;
    float eye = ray.origin.y - fog.height;
    float x = fog.distanceWeight * t * mix(axialShare(ray), 1.0, fog.radial) +
              fog.heightDensity * t * meanDepth(eye, eye + t * ray.direction.y);
    x = max(x - fog.startDistance, 0.0);
    if (fog.mode == 0) return saturate((fog.end - x) / (fog.end - fog.start));
    float depth = min(fog.density * x, 1e3);
    return exp(fog.mode == 1 ? -depth : -depth * depth);
}

#endif
