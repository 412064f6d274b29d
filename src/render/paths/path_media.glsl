// The light of the fog, the air and the water along a path's segment. The fog is lit at one
// point by the shadow maps. In the open the radiance cache gives the rest, and between walls the path may turn there.
#include "render/context/visibility.glsl"
#include "render/gi/probes.glsl"
#include "render/paths/light_tree.glsl"
#include "render/paths/fog_point.glsl"
#include "render/paths/water_light.glsl"
#include "render/sky/scattering.glsl"

vec3 fromBeam(int beam, vec3 p, vec3 direction, float g) {
    return beamIlluminance(beam, p) * lightVisibility(beam, p) *
           (view.beamFogGains[beam] * exp(-depthToward(beam, p).spread) * henyeyGreenstein(dot(direction, view.beams[beam].toLight), g));
}

// One lamp's glow along the whole segment, from a point at an even angle from it (Kulla and Fajardo 2012).
vec3 glowOfLamp(FogData fog, Scatterer scatterer, Ray ray, float end, vec3 near, vec2 u) {
    LightPick pick = pickLight(near, vec3(0), u.x);
    PunctualLightData lamp = lampNumber(max(pick.lamp, 0));
    AngleSample at = atEvenAngle(ray, end, lamp, u.y);
    float t = at.t, stride = 0.01 * t + 1e-3;
    vec3 p = pointOn(ray, t);
    Incoming light = lampAt(lamp, p);
    float extinction = scatterer.stopping * lampDepthThrough(fog, Ray(p, ray.direction), stride, 0) / stride;
    float depth = scatterer.stopping * lampDepthThrough(fog, ray, t, 0) + lampDepthThrough(fog, Ray(p, light.toLight), light.distance, 0);
    float share = pick.gain * lamp.fogGain * extinction * exp(-depth) * at.overDensity * henyeyGreenstein(dot(ray.direction, light.toLight), scatterer.anisotropy);
    return pick.lamp >= 0 && lamp.fogGain > 0.0 ? share * scatterer.albedo * light.illuminance * lampVisibility(lamp, p) : vec3(0);
}

// Its light, and what it lets through.
vec4 fogAlong(Ray ray, float end, PathData path, bool walled, inout uint seed) {
    bool sharp = path.density == 0.0;
    FogPoint at = fogPointAlong(ray, end, sharp, vec2(random(seed), random(seed)));
    Scatterer scatterer = scattererOf(at.fog, sharp);
    vec3 p = at.p;
    bool mayTurn = kIndirect && !sharp && ((walled && at.depth < 1.0) || ((path.flags & turnsFreely) != 0 && wave.segment < 2)) && wave.segment < wave.lastSegment;
    float passing = exp(-at.depth);
    if (mayTurn) passing = random(seed) < passing ? 1.0 : 0.0;
    if (mayTurn && passing == 0.0) {
        // No shadow ray looks for emitters from here, so the path counts them in full.
        path.density = 1e30;
        path.throughput *= scatterer.albedo;
        sendPath(wave.segment + 1, path, p, sampleHenyeyGreenstein(ray.direction, scatterer.anisotropy, vec2(random(seed), random(seed))), random(seed));
    }
    vec3 light = (kIndirect || sharp) && !mayTurn ? fogLightAt(p, ray.direction, scatterer.anisotropy) : vec3(0);
    ADD_OVER_BEAMS(light, beam, fromBeam(beam, p, ray.direction, scatterer.anisotropy))
    light = opacityOf(at.depth) * (scatterer.emission + scatterer.albedo * light);
    if (kLampGlow) light += glowOfLamp(at.fog, scatterer, ray, end, p, vec2(random(seed), random(seed))) * at.gain;
    return vec4(kIndirect && at.depth > 0.0 ? light : vec3(0), passing);
}

// Among mountains the air counts too. The sky holds all of it already, as if none lay in shadow.
void addHaze(Ray ray, float end, float u, inout vec3 light, inout vec3 passing) {
    float toTop = 1e3 * max(air.lowHazeTop - altitudeOf(ray.origin), 0.0) / max(ray.direction.y, 0.05);
    float length = end < skyDistance ? end : min(toTop, 2e4);
    vec3 p = pointOn(ray, u * length);
    float h = max(altitudeOf(p), air.lowestAltitude);
    AirSample medium = airAt(h);
    vec4 depth = 1e-3 * length * medium.extinction, weight = 1e-3 * length * meanTransmittance(depth);
    vec3 hazeLight = vec3(0), diffuse = vec3(0);
    FOR_EACH_BODY(body) {
        vec3 toLight = view.beams[body].toLight, visibility = lightVisibility(body, p);
        float clear = beamUnderClouds(body, p);
        LitRay lit = LitRay(h, ray.direction.y, toLight.y, dot(ray.direction, toLight));
        vec3 direct = clear * rgbOf(weight * directSource(airPhases(lit.toLight), lit, medium));
        diffuse += view.beams[body].illuminance * rgbOf(weight * diffuseSource(lit, medium));
        hazeLight += view.beams[body].illuminance * direct * (end < skyDistance ? visibility : visibility - 1.0);
    }
    if (end < skyDistance) hazeLight += amongClouds(diffuse, p, ray.direction.y, weight, medium);
    light += passing * hazeLight;
    passing *= end < skyDistance ? rgbOf(exp(-depth)) : vec3(1);
}

// Also dims the path by them.
vec3 mediaAlong(RayData segment, float hitDistance, inout PathData path) {
    Ray ray = Ray(segment.origin, segment.direction);
    float end = lengthOfSegment(segment, hitDistance);
    uint seed = seedOf(path, 0u);
    bool submerged = isUnderWater(ray.origin);
    float inWater = submerged && ((path.flags & skipsMedium) == 0 || wave.segment > 0) ? end : 0.0;
    end = submerged ? 0.0 : end;
    vec4 fog = HAS_FOG ? fogAlong(ray, end, path, hitDistance >= 0.0, seed) : vec4(0, 0, 0, 1);
    vec3 light = fog.rgb, passing = vec3(fog.a);
    if (kLowHaze) addHaze(ray, end, random(seed), light, passing);
    if (kWater) {
        WaterSegment water = waterAlong(ray, inWater, 2, waterG * saturate(-1.5 * ray.direction.y), vec2(random(seed), random(seed)));
        light = submerged ? water.added : light;
        passing = submerged ? water.passing : passing;
    }
    light = path.throughput * min(light, 1e25);
    path.throughput *= passing;
    return light;
}
