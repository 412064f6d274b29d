// Mean radiance of light that has already scattered. If each later order is isotropic and the same nearby, the orders
// form a geometric series (Hillaire 2020). The same rays give the sky's irradiance on the planet.
#version 460
#include "render/sky/scattering.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2D table;
layout(binding = 1, rgba32f) uniform writeonly image2D irradianceTable;

const int rings = 16, spokes = 4, steps = 12;

// `once` is scattered from the body. `again` is what a field of radiance 1 all round would send back.
void gather(LitRay ray, out vec4 once, out vec4 again) {
    bool meetsPlanet = ray.mu < horizonMu(ray.h);
    AirPath path = wholePath(ray.h, ray.mu, meetsPlanet, 0.0);
    vec4 transmittance = vec4(1);
    once = again = vec4(0);
    float near = path.start;
    for (int i = 1; i <= steps; ++i) {
        float far = distanceAlong(path, float(i) / float(steps));
        float t = 0.5 * (near + far), stride = max(far - near, 0.0);
        float altitude = max(altitudeAlong(ray.h, ray.mu, t), 0.0);
        AirSample medium = airAt(altitude);
        vec4 depth = medium.extinction * stride;
        vec4 scattered = transmittance * (medium.rayleigh + medium.aerosol) * stride * meanTransmittance(depth);
        once += scattered * bodyTransmittance(altitude, lightMuAlong(ray, t, altitude)) / (4.0 * pi);
        again += scattered;
        transmittance *= exp(-depth);
        near = far;
    }
    float lightMu = lightMuAlong(ray, path.end, 0.0);
    vec4 reflected = meetsPlanet ? transmittance * air.groundAlbedo : vec4(0);
    once += reflected * max(lightMu, 0.0) * bodyTransmittance(0.0, lightMu) / pi;
    again += reflected;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 unit = vec2(texel) / vec2(multipleScatteringSize - 1);
    float h = clamp(square(unit.y) * airHeight, 1e-3, airHeight - 0.1);
    float lightMu = (2.0 * unit.x - 1.0) * abs(2.0 * unit.x - 1.0);
    float horizon = horizonMu(h);

    vec4 meanOnce = vec4(0), meanAgain = vec4(0), downOnce = vec4(0), downAgain = vec4(0);
    for (int i = 0; i < rings * spokes; ++i) {
        float ring = (2.0 * float(i / spokes) + 1.0) / float(rings) - 1.0;
        float span = ring > 0.0 ? 1.0 - horizon : 1.0 + horizon;
        float mu = horizon + ring * abs(ring) * span;
        float share = 2.0 * abs(ring) * span / float(rings * spokes);
        float around = cos(pi * (float(i % spokes) + 0.5) / float(spokes));
        float toLight = mu * lightMu + around * sqrt(max((1.0 - mu * mu) * (1.0 - lightMu * lightMu), 0.0));
        vec4 once, again;
        gather(LitRay(h, mu, lightMu, toLight), once, again);
        meanOnce += share * once;
        meanAgain += share * again;
        downOnce += 4.0 * pi * share * max(mu, 0.0) * once;
        downAgain += 4.0 * pi * share * max(mu, 0.0) * again;
    }
    vec4 radiance = meanOnce / max(1.0 - meanAgain, 0.02);
    imageStore(table, texel, log(max(radiance, 1e-20)));
    if (texel.y == 0) imageStore(irradianceTable, texel, log(max(downOnce + downAgain * radiance, 1e-20)));
}
