// The clear sky all round the scene, which may be far below the camera. A second layer leaves out the low haze.
#version 460
#include "render/sky/panorama.glsl"
#include "render/sky/scattering.glsl"
#include "render/sky/surround.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2DArray surround;

vec3 panoramaOver(ivec2 texel) {
    const int side = 12;
    vec4 sum = vec4(0);
    for (int i = 0; i < side * side; ++i) {
        vec3 direction = surroundDirection(vec2(texel) + (vec2(i % side, i / side) + 0.5) / float(side));
        sum += surroundShare(direction) * vec4(panoramaToward(direction, 0.012), 1);
    }
    return sum.rgb / sum.a;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec3 direction = surroundDirection(texel);
    vec3 radiance = kPanorama ? panoramaOver(texel) : air.uniformLuminance;
    float h = air.sceneAltitude;
    for (int body = 0; kAir && body < kBodyCount; ++body) {
        vec3 toLight = view.beams[body].toLight;
        LitRay ray = LitRay(h, direction.y, toLight.y, dot(direction, toLight));
        SkyRay sky = marchSky(ray, direction.y < horizonMu(h), min(0.0, h - 1e-3), kCoarseSky ? 12 : 24, gl_GlobalInvocationID.z > 0 ? air.lowHazeTop : nowhere);
        radiance += view.beams[body].illuminance * rgbOf(sky.inscatter + sky.planet * sky.transmittance);
    }
    imageStore(surround, ivec3(gl_GlobalInvocationID), vec4(radiance, 0));
}
