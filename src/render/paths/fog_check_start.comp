// Starts paths from the fog that each block shows, and notes what the probes would have given for them.
#version 460
#include "render/gi/probes.glsl"
#include "render/paths/fog_point.glsl"
#include "render/paths/light_tree.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = shadowRaysSlot) writeonly buffer ShadowRays { RayData shadowRays[]; };
layout(binding = 0) writeonly buffer Starts { vec4 starts[]; };  // two for each path; see fog_check_end.comp

void main() {
    int index = linearThread();
    if (index >= wave.blockCount * wave.pathsPerBlock) return;
    int number = wave.firstBlock + index / wave.pathsPerBlock, turn = index % wave.pathsPerBlock;
    uint shared_ = scrambled(uint(number) + scrambled(uint(wave.pattern) + scrambled(uint(wave.seed) + 1u))), seed = scrambled(shared_ + uint(turn));
    // A block's paths lie on one lattice.
    vec3 u = fract(vec3(random(shared_), random(shared_), random(shared_)) + float(turn) * vec3(1.0 / float(wave.pathsPerBlock), 0.618034, 0.414214));
    ivec2 pixel = min(blockNumber(number) * wave.blockSide + ivec2(float(wave.blockSide) * vec2(random(seed), random(seed))), ivec2(view.size) - 1);
    Ray ray = pixelRay(pixel);
    float end = texelFetch(distances, pixel, 0).r;
    FogPoint at = fogPointAlong(ray, 0.999 * end, true, vec2(random(seed), u.z));
    float g = at.fog.anisotropy;
    // Far out, fog has the light of the open.
    bool traced = at.depth > 0.0 && all(lessThan(abs((at.p - cache.corner) / cache.side - 0.5), vec3(0.5)));
    float weight = traced ? opacityOf(at.depth) : 0.0;
    vec3 direction = sampleHenyeyGreenstein(ray.direction, g, u.xy);
    int path = wave.firstPath + index;
    sums[path] = vec4(0);
    if (traced) sendPath(0, PathData(vec3(1), path, henyeyGreenstein(dot(direction, ray.direction), g), 1.0, kLampGlow ? turnsFreely : 0, int(seed)), at.p, direction, random(seed));

    RayData toLight = RayData(vec3(0), 0.0, vec3(0), 0.0);
    vec3 emitted = vec3(0);
    if (kLightTree) {
        LightSample light = sampleLight(pickLight(at.p, vec3(0), random(seed)), at.p, vec2(0));
        float phase = henyeyGreenstein(dot(ray.direction, light.toLight), g);
        emitted = light.illuminance * (phase * emitterShare(light.density, phase) * fogTransmittance(at.p, light.toLight, light.distance));
        toLight = RayData(at.p, traced ? 0.999 * light.distance : 0.0, light.toLight, 0.0);
    }
    shadowRays[shadowRaysPerPath * path] = toLight;
    shadowRays[shadowRaysPerPath * path + 1] = RayData(vec3(0), 0.0, vec3(0), 0.0);
    starts[2 * index] = traced ? weight * vec4(fogLightAt(at.p, ray.direction, g), 1) : vec4(0);
    starts[2 * index + 1] = vec4(traced ? emitted : vec3(0), 0);
}
