// The whole sky round the scene: its clouds, the air that they shade, and what lies beyond.
#version 460

#include "render/sky/dome.glsl"
#include "render/sky/scattering.glsl"
#include "render/sky/sky_view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2DArray sums;
layout(binding = 1, rgba32f) uniform writeonly image2D dome;

struct CloudSheet {
    vec3 light;
    float passing;
    float distance;
};

vec3 throughAir(vec3 direction, CloudSheet sheet) {
    const int steps = kCoarseSky ? 10 : 20;
    float h = air.eyeAltitude, mu = direction.y, sheetAt = 1e-3 * sheet.distance;
    bool meetsPlanet = mu < horizonMu(h);
    AirPath path = wholePath(h, mu, meetsPlanet, air.planetAltitude);
    vec4 transmittance = vec4(1), toSheet = vec4(0);
    vec3 sum = vec3(0);
    float near = path.start;
    int i = 0;
    do {
        // Steps crowd near the ground, where the shadows are.
        float far = distanceAlong(path, pow(float(++i) / float(steps), meetsPlanet ? 1.0 : 1.5));
        float t = 0.5 * (near + far), stride = max(far - near, 1e-9), altitude = altitudeAlong(h, mu, t);
        AirSample medium = airAt(altitude);
        vec4 depth = medium.extinction * stride, weight = transmittance * stride * meanTransmittance(depth);
        vec3 p = 1e3 * t * direction, direct = vec3(0), diffuse = vec3(0);
        FOR_EACH_BODY(body) {
            vec3 toLight = view.beams[body].toLight;
            LitRay lit = litAlong(LitRay(h, mu, toLight.y, dot(direction, toLight)), t, altitude);
            direct += view.beams[body].illuminance * beamUnderClouds(body, p) * rgbOf(weight * directSource(airPhases(lit.toLight), lit, medium));
            diffuse += view.beams[body].illuminance * rgbOf(weight * diffuseSource(lit, medium));
        }
        float inFront = saturate((sheetAt - near) / stride);
        sum += mix(sheet.passing, 1.0, inFront) * (direct + amongClouds(diffuse, p, mu, weight, medium));
        toSheet += inFront * depth;
        transmittance *= exp(-depth);
        near = far;
    } while (i < steps);

    vec3 planet = vec3(0);
    FOR_EACH_BODY(body) {
        float lightMu = view.beamHeights[body];
        vec4 irradiance = max(lightMu, 0.0) * bodyTransmittance(air.planetAltitude, lightMu) + skyOnPlanet(lightMu);
        planet += view.beams[body].illuminance * rgbOf(transmittance * air.groundAlbedo / pi * irradiance);
    }
    return sum + rgbOf(exp(-toSheet)) * sheet.light +
           (meetsPlanet ? sheet.passing * planet * planetShareAlong(Ray(vec3(0), direction)) : vec3(0));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(dome);
    if (any(greaterThanEqual(texel, size))) return;
    vec3 direction = domeDirection(texel, size);
    vec4 light = texelFetch(sums, ivec3(texel, 0), 0), moments = texelFetch(sums, ivec3(texel, 1), 0);
    CloudSheet sheet = CloudSheet(light.rgb, light.a, square(moments.y / (moments.x + 1e-20)));
    vec3 beyond = air.uniformLuminance + panoramaToward(direction, 4.0 / float(size.x));
    imageStore(dome, texel, vec4(kAir ? throughAir(direction, sheet) : sheet.light + sheet.passing * beyond, 0));
}
