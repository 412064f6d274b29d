// The share of the air's haze that is lost to shadows, from the camera to each froxel.
#version 460
#include "render/fog/columns.glsl"
#include "render/context/visibility.glsl"
#include "render/sky/scattering.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba16f) uniform writeonly image3D shares;
layout(binding = 2) uniform sampler3D diffuseShares;  // of the diffuse light that a clear sky would give

// The far slices are longer than clouds are wide.
float cloudVisibility(int body, Ray ray, vec2 span, float stagger, int taps) {
    if (!kClouds) return 1.0;
    float sum = 0.0;
    int tap = 0;
    do sum += beamUnderClouds(body, pointOn(ray, mix(span.x, span.y, (float(tap) + stagger) / float(taps))));
    while (++tap < taps);
    return sum / float(taps);
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    Column column = columnOf(cell);
    Ray ray = column.ray;
    float h = altitudeOf(ray.origin), stagger = staggerOf(cell), near = 0.0;
    vec4 transmittance = vec4(1);
    vec3 all = vec3(1e-30), lost = vec3(0);
    int slice = 0;
    do {
        float far = min(distanceOfSlice(float(slice + 1)), column.end), stride = 1e-3 * (far - near);
        float t = 0.5e-3 * (near + far), altitude = altitudeAlong(h, ray.direction.y, t);
        AirSample medium = airAt(max(altitude, air.lowestAltitude));
        vec4 depth = medium.extinction * stride, weight = transmittance * stride * meanTransmittance(depth);
        vec3 diffuseShare = kProbes ? textureLod(diffuseShares, vec3(0.5 * column.screen + 0.5, (float(slice) + 0.5) / sliceCount()), 0.0).rgb : vec3(1);
        vec3 diffuse = vec3(0), shaded = vec3(0);
        FOR_EACH_BODY(body) {
            vec3 toLight = view.beams[body].toLight;
            LitRay lit = litAlong(LitRay(h, ray.direction.y, toLight.y, dot(ray.direction, toLight)), t, altitude);
            vec3 direct = view.beams[body].illuminance * rgbOf(weight * directSource(airPhases(lit.toLight), lit, medium));
            diffuse += view.beams[body].illuminance * rgbOf(weight * diffuseSource(lit, medium));
            all += direct;
            float clear = cloudVisibility(body, ray, vec2(near, far), stagger, far - near > 300.0 ? 3 : 1);
            shaded += direct * (1.0 - clear * lightVisibility(body, pointOn(ray, mix(near, far, stagger))));
        }
        all += diffuse;
        shaded += diffuse - diffuseShare * amongClouds(diffuse, pointOn(ray, 1e3 * t), ray.direction.y, weight, medium);
        // Under the planet's surface, which only rays to the sky reach, there is no air to shade.
        if (altitude >= air.lowestAltitude) lost += shaded;
        imageStore(shares, ivec3(cell, slice), vec4(max(lost / all, -1e3), 0));
        transmittance *= exp(-depth);
        near = far;
    } while (++slice < column.slices);
}
