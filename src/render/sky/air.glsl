// Hillaire's (2020) atmosphere. Lengths are km. Altitude is carried on its own, as floats are 0.5 m apart at the
// planet's radius. mu is the cosine of a direction's angle from the local vertical.
#ifndef AIR_GLSL
#define AIR_GLSL

#include "render/sky/cloud_shadows.glsl"

layout(binding = airDepthSlot) uniform sampler2D airDepthTable;

vec3 rgbOf(vec4 bands) {
    return max(vec3(dot(air.redFromBands, bands), dot(air.greenFromBands, bands), dot(air.blueFromBands, bands)), 0.0);
}

float altitudeOf(vec3 p) { return air.eyeAltitude + 1e-3 * p.y; }

float altitudeAlong(float h, float mu, float t) {
    float excess = h * (2.0 * planetRadius + h) + t * (t + 2.0 * (planetRadius + h) * mu);
    return excess / (sqrt(max(planetRadius * planetRadius + excess, 0.0)) + planetRadius);
}

// Where a ray enters and leaves the sphere at an altitude. If it misses, both are its nearest approach.
vec2 shellCrossings(float h, float mu, float shell) {
    float b = (planetRadius + h) * mu;
    float c = (h - shell) * (2.0 * planetRadius + h + shell);
    if (b * b <= c) return vec2(-b);
    float stable = b < 0.0 ? sqrt(b * b - c) - b : -b - sqrt(b * b - c);
    return vec2(min(stable, c / stable), max(stable, c / stable));
}

float horizonMu(float h) { return -sqrt(max(h, 0.0) * (2.0 * planetRadius + h)) / (planetRadius + h); }

struct AirSample {
    vec4 rayleigh;
    vec4 aerosol;
    vec4 extinction;
};

AirSample airAt(float h) {
    vec2 density = exp(-max(h, 0.0) / vec2(rayleighHeight, aerosolHeight));
    vec4 rayleigh = air.rayleigh * density.x;
    vec4 ozone = air.ozone * max(0.0, 1.0 - abs(h - ozonePeak) / ozoneHalfWidth);
    return AirSample(rayleigh, air.aerosolScattering * density.y, rayleigh + air.aerosolExtinction * density.y + ozone);
}

// The table of optical depth to space packs its texels near the horizon and near the ground.
vec2 airDepthUnit(float h, float mu) {
    float horizon = horizonMu(h);
    return sqrt(clamp(vec2((mu - horizon) / (1.0 - horizon), h / airHeight), 0.0, 1.0));
}

vec2 airDepthAltitudeAndMu(vec2 unit) {
    float h = square(unit.y) * airHeight;
    return vec2(h, mix(horizonMu(h), 1.0, square(unit.x)));
}

// The share of a body's light that reaches a point. The planet hides its disc gradually.
vec4 bodyTransmittance(float h, float mu) {
    const float discRadius = 0.00465;
    float risen = smoothstep(-discRadius, discRadius, mu - horizonMu(h));
    // Under sea level the light first crosses air of sea-level density.
    float sunk = clamp(-h, 0.0, 1000.0);
    float rising = planetRadius * max(mu, 0.0);
    float deficit = sunk * (2.0 * planetRadius - sunk);
    float atSeaLevel = sqrt(rising * rising + deficit);
    vec4 depth = (air.rayleigh + air.aerosolExtinction) * (deficit / (atSeaLevel + rising + 1e-9));
    vec2 unit = airDepthUnit(max(h, 0.0), h < 0.0 ? atSeaLevel / planetRadius : mu);
    return risen * exp(-depth - textureLod(airDepthTable, tableUv(unit, airDepthSize), 0.0));
}

// Lux from a beam at a point, before clouds, fog and shadows. The ground stops light from below.
vec3 clearIlluminance(int beam, vec3 p) {
    DirectionalLightData light = view.beams[beam];
    vec3 lux = kGround && light.toLight.y < 0.0 && view.groundY < 0.0 ? vec3(0) : light.illuminance;
    return kAir && beam < kBodyCount ? lux * rgbOf(bodyTransmittance(altitudeOf(p), light.toLight.y)) : lux;
}

vec3 beamIlluminance(int beam, vec3 p) { return clearIlluminance(beam, p) * cloudShadowAt(beam, p).direct; }

// Steps along a ray that crowd round its lowest point, where the air is densest.
struct AirPath {
    float start, lowest, end;
    float split;
};

AirPath airPath(float h, float mu, float start, float end) {
    float lowest = clamp(-(planetRadius + h) * mu, start, end);
    float before = sqrt(lowest - start), after = sqrt(end - lowest);
    return AirPath(start, lowest, end, clamp(before / (before + after + 1e-20), 1e-6, 1.0 - 1e-6));
}

float distanceAlong(AirPath path, float progress) {
    return progress < path.split ? mix(path.lowest, path.start, square(1.0 - progress / path.split))
                                 : mix(path.lowest, path.end, square((progress - path.split) / (1.0 - path.split)));
}

// Through all the air, or as far as the planet.
AirPath wholePath(float h, float mu, bool meetsPlanet, float planetAltitude) {
    vec2 span = max(shellCrossings(h, mu, airHeight), 0.0);
    return airPath(h, mu, span.x, meetsPlanet ? max(shellCrossings(h, mu, planetAltitude).x, span.x) : span.y);
}

#endif
