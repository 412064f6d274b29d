// The sky from the camera, by elevation and by azimuth from each body. Texels crowd at the horizon and the body.
#ifndef SKY_VIEW_GLSL
#define SKY_VIEW_GLSL

#include "render/sky/panorama.glsl"

layout(binding = skyViewSlot) uniform sampler2DArray skyViewTable;

// The upper half of the rows is sky and the lower half planet. Nothing is interpolated across the horizon.
const int skyRows = skyViewSize.y / 2;

float skyViewElevation(int row) {
    float away = square(float(row % skyRows) / float(skyRows - 1));
    return mix(air.horizonElevation, row < skyRows ? air.topElevation : -pi / 2.0, away);
}

float skyViewRow(float elevation) {
    bool planet = elevation < air.horizonElevation;
    float away = (elevation - air.horizonElevation) / ((planet ? -pi / 2.0 : air.topElevation) - air.horizonElevation);
    return sqrt(saturate(away)) * float(skyRows - 1) + (planet ? float(skyRows) : 0.0);
}

// A column is the root of the sine of half the azimuth.
float skyViewAzimuthCosine(int column) { return 1.0 - 2.0 * square(square(float(column) / float(skyViewSize.x - 1))); }

float skyViewColumn(vec3 direction, vec3 toLight) {
    vec2 chord = normalize(direction.xz + 1e-15) - normalize(toLight.xz + 1e-15);
    return sqrt(0.5 * length(chord)) * float(skyViewSize.x - 1);
}

vec3 skyViewTap(float column, float row, int layer) {
    return textureLod(skyViewTable, vec3((vec2(column, row) + 0.5) / vec2(skyViewSize), layer), 0.0).rgb;
}

// Without discs, clouds or a panorama.
vec3 clearSkyToward(vec3 direction) {
    vec3 sky = air.uniformLuminance;
    float row = skyViewRow(atan(direction.y, length(direction.xz)));
    if (kAir) FOR_EACH_BODY(body) sky += view.beams[body].illuminance * skyViewTap(skyViewColumn(direction, view.beams[body].toLight), row, skyRadianceLayer + body);
    return sky;
}

// A disc is spread over at least a pixel, with its flux kept, so that it never falls between samples.
vec3 discRadiance(int body, vec3 direction) {
    DirectionalLightData light = view.beams[body];
    float pixel = ORTHOGRAPHIC ? 1e-6 : view.pixelSpread;
    float radius = max(light.angularRadius, pixel);
    float covered = saturate(0.5 + (radius - distance(direction, light.toLight)) / pixel);
    return light.illuminance * (light.disc * covered / (pi * (radius * radius + pixel * pixel / 12.0)));
}

// What lies at the end of a ray, and the air in front of it.
struct Backdrop {
    vec3 surface;
    vec3 transmittance;
    vec3 inscatter;
};

// Of the light that a clear sky would put on the planet.
vec3 planetShareAlong(Ray ray) {
    if (!kClouds) return vec3(1);
    float t = 1e3 * shellCrossings(altitudeOf(ray.origin), ray.direction.y, air.planetAltitude).x;
    return cloudAmbientAt(0.0, cloudPlanetDirectRow).rgb * beamUnderClouds(0, pointOn(ray, t)) + cloudAmbientAt(0.0, cloudPlanetDiffuseRow).rgb;
}

// `beyond` is the moon or a star.
Backdrop skyToward(Ray ray, vec3 beyond) {
    vec3 direction = ray.direction, planetShare = planetShareAlong(ray);
    Backdrop sky = Backdrop(air.uniformLuminance + panoramaToward(direction, ORTHOGRAPHIC ? 0.0 : 0.7 * view.pixelSpread), vec3(1), vec3(0));
    float row = skyViewRow(atan(direction.y, length(direction.xz)));
    if (kAir) sky.transmittance = min(skyViewTap(0.0, row, skyTransmittanceLayer), 1.0);
    if (!kAir || row < float(skyRows)) sky.surface += beyond + view.skyGlow;
    FOR_EACH_BODY(body) {
        if (!kAir || row < float(skyRows)) sky.surface += discRadiance(body, direction);
        if (!kAir) continue;
        float column = skyViewColumn(direction, view.beams[body].toLight);
        sky.inscatter += view.beams[body].illuminance * skyViewTap(column, row, skyRadianceLayer + body);
        if (!kLayers && !kClouds) continue;
        vec3 planet = view.beams[body].illuminance * skyViewTap(column, row, planetRadianceLayer + body);
        sky.surface += planet * planetShare;
        sky.inscatter = max(sky.inscatter - planet * sky.transmittance, 0.0);
    }
    return sky;
}

#endif
