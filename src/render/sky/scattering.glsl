// Light that the air scatters along a ray, for a body of unit illuminance.
#ifndef SCATTERING_GLSL
#define SCATTERING_GLSL

#include "render/sky/air.glsl"

layout(binding = multipleScatteringSlot) uniform sampler2DArray multipleScatteringTable;
layout(binding = planetIrradianceSlot) uniform sampler2D planetIrradianceTable;

// Twilight fades tenfold in a few degrees, so these tables crowd at the horizon and hold logarithms.
vec2 twilightUv(float h, float lightMu) {
    return tableUv(vec2(0.5 + 0.5 * signedRoot(lightMu), sqrt(saturate(h / airHeight))), multipleScatteringSize);
}

vec4 skyOnPlanet(float lightMu) { return kIndirect ? exp(textureLod(planetIrradianceTable, twilightUv(0.0, lightMu), 0.0)) : vec4(0); }

// Rayleigh's, and Cornette and Shanks's.
vec2 airPhases(float m) {
    float g = air.aerosolAnisotropy;
    return (1.0 + m * m) * vec2(3.0 / (16.0 * pi), henyeyGreenstein(m, g) * 1.5 / (2.0 + g * g));
}

// The first two Legendre moments of the second. Rayleigh's are 0 and 0.1.
vec2 aerosolMoments() {
    float g = air.aerosolAnisotropy, g2 = g * g;
    return vec2(0.6 * g * (4.0 + g2), (7.0 + g2 * (80.0 + 18.0 * g2)) / 35.0) / (2.0 + g2);
}

struct LitRay {
    float h, mu;
    float lightMu;
    float toLight;  // cosine between the ray and the light
};

// The same ray, from a point along it.
LitRay litAlong(LitRay ray, float t, float altitude) {
    vec2 mus = clamp(((planetRadius + ray.h) * vec2(ray.mu, ray.lightMu) + t * vec2(1, ray.toLight)) / (planetRadius + altitude), -1.0, 1.0);
    return LitRay(altitude, mus.x, mus.y, ray.toLight);
}

// The second-order harmonics that are the same to either side of a body. `along` is the level part toward it.
vec3 airQuadratics(float mu, float along) { return vec3(3.0 * mu * mu - 1.0, mu * along, 2.0 * along * along + mu * mu - 1.0); }

// Radiance added per km: by the body's own light, by light that has scattered before, and by both.
vec4 directSource(vec2 phases, LitRay here, AirSample medium) {
    return (medium.rayleigh * phases.x + medium.aerosol * phases.y) * bodyTransmittance(here.h, here.lightMu);
}

// The table's layers are the mean's logarithm, and over that mean the upward, lightward and second-order terms.
vec4 diffuseSource(LitRay here, AirSample medium) {
    if (!kIndirect) return vec4(0);
    vec2 uv = twilightUv(here.h, here.lightMu);
    float along = clamp((here.toLight - here.mu * here.lightMu) * inversesqrt(max(1.0 - square(here.lightMu), 1e-6)), -1.0, 1.0);
    vec4 linear = here.mu * textureLod(multipleScatteringTable, vec3(uv, 1), 0.0) + along * textureLod(multipleScatteringTable, vec3(uv, 2), 0.0);
    float quadratic = dot(airQuadratics(here.mu, along), textureLod(multipleScatteringTable, vec3(uv, 3), 0.0).xyz);
    vec2 moments = aerosolMoments();
    vec4 scattering = medium.rayleigh * (1.0 + 0.1 * quadratic) + medium.aerosol * max(1.0 + moments.x * linear + moments.y * quadratic, 0.0);
    return scattering * exp(textureLod(multipleScatteringTable, vec3(uv, 0), 0.0));
}

// The diffuse light that air scatters under and over clouds, given what it would under a clear sky. `weight` is in km.
vec3 amongClouds(vec3 clear, vec3 p, float mu, vec4 weight, AirSample medium) {
    if (!kClouds || !kIndirect) return clear;
    float level = cloudLevelOf(heightAmongClouds(p));
    vec4 down = cloudAmbientAt(level, cloudAddedDownRow);
    vec3 up = cloudAmbientAt(level, cloudAddedUpRow).rgb;
    vec3 added = rgbOf(weight * (medium.rayleigh + medium.aerosol)) * 0.5 * (down.rgb + up) +
                 rgbOf(weight * medium.aerosol) * (0.55 * aerosolMoments().x * mu) * (down.rgb - up);
    return max(down.a * clear + added, 0.0);
}

vec4 airSource(LitRay ray, vec2 phases, float t, float altitude, AirSample medium) {
    LitRay here = litAlong(ray, t, altitude);
    return directSource(phases, here, medium) + diffuseSource(here, medium);
}

struct SkyRay {
    vec4 inscatter;
    vec4 transmittance;
    vec4 planet;  // its radiance before the air dims it
};

const float nowhere = -1e9;

// The aerosol is left out under the altitude `clearUnder`.
SkyRay marchSky(LitRay ray, bool meetsPlanet, float planetAltitude, int steps, float clearUnder) {
    AirPath path = wholePath(ray.h, ray.mu, meetsPlanet, planetAltitude);
    vec2 phases = airPhases(ray.toLight);
    SkyRay sum = SkyRay(vec4(0), vec4(1), vec4(0));
    float near = path.start;
    for (int i = 1; i <= steps; ++i) {
        float far = distanceAlong(path, float(i) / float(steps));
        float t = 0.5 * (near + far), stride = max(far - near, 0.0);
        float altitude = altitudeAlong(ray.h, ray.mu, t);
        AirSample medium = airAt(altitude);
        if (clearUnder != nowhere) {
            float clear = saturate(0.5 + (clearUnder - altitude) / (abs(altitudeAlong(ray.h, ray.mu, far) - altitude) * 2.0 + 1e-6));
            medium.extinction -= clear * air.aerosolExtinction * exp(-max(altitude, 0.0) / aerosolHeight);
            medium.aerosol *= 1.0 - clear;
        }
        vec4 depth = medium.extinction * stride;
        sum.inscatter += sum.transmittance * airSource(ray, phases, t, altitude, medium) * stride * meanTransmittance(depth);
        sum.transmittance *= exp(-depth);
        near = far;
    }
    float lightMu = litAlong(ray, path.end, planetAltitude).lightMu;
    vec4 irradiance = max(lightMu, 0.0) * bodyTransmittance(planetAltitude, lightMu) + skyOnPlanet(lightMu);
    sum.planet = meetsPlanet ? air.groundAlbedo / pi * irradiance : vec4(0);
    return sum;
}

#endif
