// Harmonics of the light that has already scattered, from rays all round. The same rays give the sky's irradiance on
// the planet.
//
// The first round takes each later order to be isotropic and the same nearby, so that the orders form a geometric
// series (Hillaire 2020). Each further round lights its rays by the round before, and assumes neither.
#version 460
#include "render/sky/scattering.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2DArray table;
layout(binding = 1, rgba32f) uniform writeonly image2D irradianceTable;
layout(binding = 2) readonly buffer RoundBlock { int roundsBefore; };

const int rings = 16, spokes = kCoarseSky ? 3 : 6, steps = kCoarseSky ? 8 : 12;

// `again` is what a field of radiance 1 all round would send back.
void gather(LitRay ray, float earlier, out vec4 radiance, out vec4 again) {
    bool meetsPlanet = ray.mu < horizonMu(ray.h);
    AirPath path = wholePath(ray.h, ray.mu, meetsPlanet, 0.0);
    vec2 phases = airPhases(ray.toLight);
    vec4 transmittance = vec4(1);
    radiance = again = vec4(0);
    float near = path.start;
    int i = 0;
    do {
        float far = distanceAlong(path, float(++i) / float(steps));
        float t = 0.5 * (near + far), stride = max(far - near, 0.0);
        float altitude = max(altitudeAlong(ray.h, ray.mu, t), 0.0);
        AirSample medium = airAt(altitude);
        vec4 depth = medium.extinction * stride, weight = transmittance * stride * meanTransmittance(depth);
        LitRay here = litAlong(ray, t, altitude);
        radiance += weight * (directSource(phases, here, medium) + earlier * diffuseSource(here, medium));
        again += weight * (medium.rayleigh + medium.aerosol);
        transmittance *= exp(-depth);
        near = far;
    } while (i < steps);
    float lightMu = litAlong(ray, path.end, 0.0).lightMu;
    vec4 reflected = meetsPlanet ? transmittance * air.groundAlbedo : vec4(0);
    radiance += reflected * (max(lightMu, 0.0) * bodyTransmittance(0.0, lightMu) + earlier * skyOnPlanet(lightMu)) / pi;
    again = (1.0 - earlier) * (again + reflected);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 unit = vec2(texel) / vec2(multipleScatteringSize - 1);
    float h = clamp(square(unit.y) * airHeight, 1e-3, airHeight - 0.1);
    float lightMu = (2.0 * unit.x - 1.0) * abs(2.0 * unit.x - 1.0);
    float horizon = horizonMu(h), earlier = roundsBefore > 0 ? 1.0 : 0.0;

    vec4 mean = vec4(0), upward = vec4(0), lightward = vec4(0), down = vec4(0), meanAgain = vec4(0), downAgain = vec4(0);
    vec3 quadratic = vec3(0);
    int i = 0;
    do {
        // Rings crowd at the horizon, and spokes toward the body.
        float ring = (2.0 * float(i / spokes) + 1.0) / float(rings) - 1.0, spoke = (float(i % spokes) + 0.5) / float(spokes);
        float span = ring > 0.0 ? 1.0 - horizon : 1.0 + horizon;
        float mu = horizon + ring * abs(ring) * span;
        float share = 2.0 * abs(ring) * span * (0.3 + 1.4 * spoke) / float(rings * spokes);
        float along = cos(pi * spoke * (0.3 + 0.7 * spoke)) * sqrt(max(1.0 - mu * mu, 0.0));
        vec4 radiance, again;
        gather(LitRay(h, mu, lightMu, mu * lightMu + along * sqrt(max(1.0 - lightMu * lightMu, 0.0))), earlier, radiance, again);
        mean += share * radiance;
        upward += 3.0 * share * mu * radiance;
        lightward += 3.0 * share * along * radiance;
        quadratic += vec3(1.25, 15.0, 3.75) * share * airQuadratics(mu, along) * radiance[2];
        down += 4.0 * pi * share * max(mu, 0.0) * radiance;
        meanAgain += share * again;
        downAgain += 4.0 * pi * share * max(mu, 0.0) * again;
    } while (++i < rings * spokes);
    mean = max(mean / max(1.0 - meanAgain, 0.02), 1e-20);
    imageStore(table, ivec3(texel, 0), log(mean));
    imageStore(table, ivec3(texel, 1), upward / mean);
    imageStore(table, ivec3(texel, 2), lightward / mean);
    imageStore(table, ivec3(texel, 3), vec4(quadratic / mean[2], 0));
    if (texel.y == 0) imageStore(irradianceTable, texel, log(max(down + downAgain * mean, 1e-20)));
}
