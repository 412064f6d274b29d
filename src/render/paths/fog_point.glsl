// A point at which the fog along a ray scatters, drawn by how much of it shows.
#ifndef FOG_POINT_GLSL
#define FOG_POINT_GLSL

#include "render/paths/ray_fog.glsl"

// How one fog scatters the light that it stops.
struct Scatterer {
    vec3 albedo;
    float anisotropy;
    vec3 emission;
    float stopping;  // over what lampDepthThrough() counts
};

// A mirror shows all of the fog. To other paths, what scatters nearly forward is as good as unscattered.
Scatterer scattererOf(FogData fog, bool sharp) {
    float forward = sharp ? 0.0 : fog.forwardShare, albedo = luminanceOf(fog.albedo);
    return Scatterer((fog.albedo - forward) / (1.0 - forward), (albedo * fog.anisotropy - forward) / max(albedo - forward, 1e-9),
                     fog.emission / (1.0 - forward), (1.0 - forward) / (1.0 - fog.forwardShare));
}

// Halves a range of twenty stops, as the segment may have no end.
float distanceAtDepth(FogData fog, Ray ray, float end, float depth) {
    vec2 span = vec2(0, min(end, 2.0 * unboundedFogRadius)), unbounded = vec2(0, unboundedFogRadius);
    envelopeDepth(fog, ray, unbounded, span, 1);
    vec2 stops = vec2(-20, 0), depths = vec2(0, 1e30);
    int step = 0;
    do {
        float middle = 0.5 * (stops.x + stops.y), found = lampDepthThrough(fog, ray, span.x + lengthOf(span) * exp2(middle), 0);
        stops = found < depth ? vec2(middle, stops.y) : vec2(stops.x, middle);
        depths = found < depth ? vec2(found, depths.y) : vec2(depths.x, found);
    } while (++step < 6);
    float share = depths.y < 1e30 ? saturate((depth - depths.x) / max(depths.y - depths.x, 1e-30)) : 0.5;
    return span.x + lengthOf(span) * mix(exp2(stops.x), exp2(stops.y), share);
}

struct FogPoint {
    FogData fog;
    vec3 p;
    float depth;  // of all fogs, along all of the ray
    float gain;   // one over the odds of this fog
};

FogPoint fogPointAlong(Ray ray, float end, bool sharp, vec2 chances) {
    float whole = 0.0, own = 0.0, u = chances.x;
    int chosen = 0;
    FOR_ALL_FOGS(
        float depth = min(scattererOf(fog, sharp).stopping * lampDepthThrough(fog, ray, end, 0), 1e6);
        whole += depth;
        float odds = depth / max(whole, 1e-30);
        chosen = u < odds ? index : chosen;
        own = u < odds ? depth : own;
        u = u < odds ? u / odds : (u - odds) / (1.0 - odds))
    FogData fog = firstFog();
    if (kOtherFogs != 0) {
        fog = listedFog(chosen);
        fog.possibleKinds = kFirstFog | kOtherFogs;
    }
    Scatterer scatterer = scattererOf(fog, sharp);
    float opacity = opacityOf(whole), reached = -log(1.0 - 0.999 * chances.y * opacity) * own / max(whole, 1e-30);
    return FogPoint(fog, pointOn(ray, distanceAtDepth(fog, ray, end, reached / scatterer.stopping)), whole, whole / max(own, 1e-30));
}

#endif
