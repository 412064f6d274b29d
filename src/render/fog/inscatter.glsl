// The radiance of an opaque bank of fog, in the light of the sky and the beams.
#ifndef INSCATTER_GLSL
#define INSCATTER_GLSL

#include "render/fog/ambient.glsl"
#include "render/fog/light_paths.glsl"
#include "render/fog/mixture.glsl"
#include "render/context/visibility.glsl"
#include "render/sky/air.glsl"

vec3 meanVisibility(int beam, Ray ray, Mixture fog, float stagger) {
    vec3 sum = vec3(0);
    int tap = 0;
    do sum += lightVisibility(beam, pointOn(ray, distanceAtOpacity(fog.span, fog.depth, (float(tap) + stagger) / float(grid.shadowTaps))));
    while (++tap < grid.shadowTaps);
    return sum / float(grid.shadowTaps);
}

// arrivingThrough(), as a mean over the step. Through smooth stratified fog the beam's optical depth is linear in the
// view's, so one point fixes that mean, however steeply the light falls off.
vec2 arrivingOverStep(int beam, Ray ray, Mixture fog, PathDepth path, float share) {
    if (ANY_FOG_IS(volumeFog | detailedFog)) return arrivingThrough(path);
    vec3 toLight = view.beams[beam].toLight, up = widestFog.planes[0].xyz;
    vec2 atPoint = min(vec2(path.whole, path.spread), 1e10);
    vec2 slope = dot(toLight, up) > 0.01 ? -dot(ray.direction, up) / dot(toLight, up) * atPoint / max(atPoint.x, 1e-20) : vec2(0);
    float depth = min(fog.depth, 20.0), passed = -log(1.0 - share * opacityOf(depth));
    vec2 front = max(atPoint - slope * passed, 0.0), back = max(atPoint + slope * (depth - passed), 0.0) + depth;
    vec2 arriving = exp(-min(front, back)) * meanTransmittance(abs(back - front).xyxy).xy / meanTransmittance(depth);
    return vec2(arriving.x, max(arriving.y - arriving.x, 0.0));
}

vec3 inscatteredFrom(int beam, Ray ray, Mixture fog, vec3 p, float share, float stagger) {
    float g = fog.anisotropy;
    PathDepth path = depthToward(beam, p);
    vec2 arriving = arrivingOverStep(beam, ray, fog, path, share);
    vec3 visibility = meanVisibility(beam, ray, fog, stagger);
    float haloPhase = henyeyGreenstein(dot(ray.direction, view.beams[beam].toLight), g * sqrt(abs(g)));
    vec3 scattered = fog.beamScattering[beam] * (arriving.x * visibility) +
                     fog.albedo * (haloPhase * arriving.y * haloVisibility(visibility, arriving));
    
    return view.beamFogGains[beam] * beamIlluminance(beam, p) * scattered;
}

vec3 inscatteredRadiance(Ray ray, Mixture fog, vec3 p, float share, float stagger) {
    float g = fog.anisotropy;
    vec3 radiance = fog.emission + (kProbes ? vec3(0) : (1.0 - fog.cloudShare) * fog.albedo * blurred(ambientRadiance(p), ray.direction, g, g * g));
    ADD_OVER_BEAMS(radiance, beam, inscatteredFrom(beam, ray, fog, p, share, stagger))
    return radiance;
}

#endif
