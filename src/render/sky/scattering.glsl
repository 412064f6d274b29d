// Light that the air scatters along a ray, for a body of unit illuminance.
#ifndef SCATTERING_GLSL
#define SCATTERING_GLSL

#include "render/sky/air.glsl"

layout(binding = multipleScatteringSlot) uniform sampler2D multipleScatteringTable;
layout(binding = planetIrradianceSlot) uniform sampler2D planetIrradianceTable;

// Twilight fades tenfold in a few degrees, so these tables crowd at the horizon and hold logarithms.
vec2 twilightUnit(float h, float lightMu) { return vec2(0.5 + 0.5 * signedRoot(lightMu), sqrt(saturate(h / airHeight))); }

vec4 twilightLookup(sampler2D table, float h, float lightMu) {
    return kIndirect ? exp(textureLod(table, tableUv(twilightUnit(h, lightMu), multipleScatteringSize), 0.0)) : vec4(0);
}

// Rayleigh's, and Cornette and Shanks's.
vec2 airPhases(float m) {
    float g = air.aerosolAnisotropy;
    return (1.0 + m * m) * vec2(3.0 / (16.0 * pi), henyeyGreenstein(m, g) * 1.5 / (2.0 + g * g));
}

struct LitRay {
    float h, mu;
    float lightMu;
    float toLight;  // cosine between the ray and the light
};

float lightMuAlong(LitRay ray, float t, float altitude) {
    return clamp(((planetRadius + ray.h) * ray.lightMu + t * ray.toLight) / (planetRadius + altitude), -1.0, 1.0);
}

// Radiance added per km: by the body's own light, by light that has scattered before, and by both.
vec4 directSource(vec2 phases, float altitude, float lightMu, AirSample medium) {
    return (medium.rayleigh * phases.x + medium.aerosol * phases.y) * bodyTransmittance(altitude, lightMu);
}

vec4 diffuseSource(float altitude, float lightMu, AirSample medium) {
    return (medium.rayleigh + medium.aerosol) * twilightLookup(multipleScatteringTable, altitude, lightMu);
}

vec4 airSource(LitRay ray, vec2 phases, float t, float altitude, AirSample medium) {
    float lightMu = lightMuAlong(ray, t, altitude);
    return directSource(phases, altitude, lightMu, medium) + diffuseSource(altitude, lightMu, medium);
}

struct SkyRay {
    vec4 inscatter;
    vec4 transmittance;
    vec4 planet;  // its radiance before the air dims it
};

SkyRay marchSky(LitRay ray, bool meetsPlanet, float planetAltitude, int steps) {
    AirPath path = wholePath(ray.h, ray.mu, meetsPlanet, planetAltitude);
    vec2 phases = airPhases(ray.toLight);
    SkyRay sum = SkyRay(vec4(0), vec4(1), vec4(0));
    float near = path.start;
    for (int i = 1; i <= steps; ++i) {
        float far = distanceAlong(path, float(i) / float(steps));
        float t = 0.5 * (near + far), stride = max(far - near, 0.0);
        float altitude = altitudeAlong(ray.h, ray.mu, t);
        AirSample medium = airAt(altitude);
        vec4 depth = medium.extinction * stride;
        sum.inscatter += sum.transmittance * airSource(ray, phases, t, altitude, medium) * stride * meanTransmittance(depth);
        sum.transmittance *= exp(-depth);
        near = far;
    }
    float lightMu = lightMuAlong(ray, path.end, planetAltitude);
    vec4 irradiance = max(lightMu, 0.0) * bodyTransmittance(planetAltitude, lightMu) +
                      twilightLookup(planetIrradianceTable, 0.0, lightMu);
    sum.planet = meetsPlanet ? air.groundAlbedo / pi * irradiance : vec4(0);
    return sum;
}

#endif
