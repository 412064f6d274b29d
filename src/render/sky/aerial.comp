// Fills the aerial-perspective tables. Rays pass through the planet, which never hides geometry.
#version 460
#include "render/sky/aerial.glsl"
#include "render/sky/scattering.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image3D lightTable;
layout(binding = 1, rgba32f) uniform writeonly image3D depthTable;

// Thin air lets nearly all through, and 1 - T would be lost to rounding.
vec3 rgbOpticalDepth(vec4 depth) {
    return depth.x < 0.01 ? rgbOf(depth) : -log(clamp(rgbOf(exp(-depth)), 1e-20, 1.0));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    Ray ray = screenRay(2.0 * vec2(texel) / aerialSpan() - 1.0);
    float h = altitudeOf(ray.origin);
    vec4 depth = vec4(0);
    vec4 inscatter[2] = vec4[](vec4(0), vec4(0));
    float near = 0.0;
    for (int slice = 0; slice < aerialSlices; ++slice) {
        float far = aerialSliceEnd(slice);
        float t = 1e-3 * (air.aerialStart + 0.5 * (near + far)), stride = 1e-3 * (far - near);
        float altitude = max(altitudeAlong(h, ray.direction.y, t), air.lowestAltitude);
        AirSample medium = airAt(altitude);
        vec4 weight = exp(-depth) * stride * meanTransmittance(medium.extinction * stride);
        vec3 light = vec3(0);
        FOR_EACH_BODY(body) {
            vec3 toLight = view.beams[body].toLight;
            LitRay lit = LitRay(h, ray.direction.y, toLight.y, dot(ray.direction, toLight));
            inscatter[body] += weight * airSource(lit, airPhases(lit.toLight), t, altitude, medium);
            light += view.beams[body].illuminance * rgbOf(inscatter[body]);
        }
        depth += medium.extinction * stride;
        imageStore(lightTable, ivec3(texel, slice), vec4(light / far, 0));
        imageStore(depthTable, ivec3(texel, slice), vec4(rgbOpticalDepth(depth) / far, 0));
        near = far;
    }
}
