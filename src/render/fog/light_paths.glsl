// How much the fogs dim light on its way to a point.
#ifndef LIGHT_PATHS_GLSL
#define LIGHT_PATHS_GLSL

#include "render/fog/detail.glsl"

struct PathDepth {
    float whole;
    float spread;  // leaves out what scatters forward, and so stays near the beam
    float cloudSpread;
};

void addToPath(inout PathDepth sum, FogData fog, Ray ray, vec2 unbounded, float end, int steps) {
    vec2 span = vec2(0, end);
    float depth = envelopeDepth(fog, ray, unbounded, span, 2);
    if (hasDetail(fog) && lists.lightSteps > 0) depth = roughDepth(fog, ray, span, depth, steps);
    float spread = depth * (1.0 - fog.forwardShare), cloud = isKind(fog, cloudFog) ? fog.cloudShare : 0.0;
    sum = PathDepth(sum.whole + depth, sum.spread + spread, sum.cloudSpread + cloud * spread);
}

PathDepth depthToward(int beam, vec3 p) {
    PathDepth sum = PathDepth(0.0, 0.0, 0.0);
    Ray ray = Ray(p, view.beams[beam].toLight);
    vec2 unbounded = unboundedSpan(ray);
    float along;
    int list = beamList(beam, p, along);
    vec2 range = vec2(along, skyDistance);
    FOR_EACH_FOG(list, range, addToPath(sum, fog, ray, unbounded, skyDistance, lists.lightSteps))
    return sum;
}

// With no `steps`, noise counts as its mean. Forward-scattered light counts as arriving.
float lampDepthThrough(FogData fog, Ray ray, float distance, int steps) {
    PathDepth sum = PathDepth(0.0, 0.0, 0.0);
    if (steps == 0) fog.possibleKinds &= ~noisyFog;
    addToPath(sum, fog, ray, vec2(0, unboundedFogRadius), distance, max(steps, 2));
    return sum.spread;
}

// The shares of a beam that arrive through the fog unscattered, and scattered forward.
vec2 arrivingThrough(PathDepth depth) {
    vec2 arriving = exp(-vec2(depth.whole, depth.spread));
    return vec2(arriving.x, max(arriving.y - arriving.x, 0.0));
}

// Forward-scattered light spreads into shadows, the more so the less of the beam is left.
vec3 haloVisibility(vec3 visibility, vec2 arriving) {
    if (kProbes) return visibility;
    return mix(visibility, vec3(1), arriving.y / (arriving.x + arriving.y + 1e-20));
}

#endif
