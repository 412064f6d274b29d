// Starts the paths that gather each block's bounced light, and its shadow rays toward the sun and toward an emitter.
#version 460
#include "render/paths/light_tree.glsl"
#include "render/paths/primary.glsl"
#include "render/paths/ray_fog.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = shadowRaysSlot) writeonly buffer ShadowRays { RayData shadowRays[]; };
layout(binding = 0) writeonly buffer Starts { vec4 starts[]; };  // three for each path; see gather_end.comp

// Any 3 x 3 blocks share out nine strata among them, and any 9 x 9 all 81. Each sample moves them on.
vec4 stratified(ivec2 block, int turn, inout uint seed) {
    ivec2 coarse = (block + ivec2(turn + turn / 3, turn / 3 + 2 * turn)) % 3, fine = (block / 3 + ivec2(turn / 9, turn / 27) + coarse.yx) % 3;
    vec2 place = (vec2(3 * coarse + fine) + vec2(random(seed), random(seed))) / 9.0;
    vec2 other = (vec2((coarse.x + 3 * coarse.y) * 4 % 9, (coarse.y + 3 * coarse.x) * 2 % 9) + vec2(random(seed), random(seed))) / 9.0;
    // A shift that all blocks share keeps the strata, and frees these two from the first.
    uint common_ = scrambled(uint(turn) + uint(wave.seed));
    return vec4(place, fract(other + vec2(random(common_), random(common_))));
}

RayData towardSun(Primary primary, vec2 u) {
    DirectionalLightData light = view.beams[max(wave.sun, 0)];
    vec3 toLight = basisRound(light.toLight) * vec3(light.angularRadius * inDisc(u), 1);
    bool faces = wave.sun >= 0 && primary.t < skyDistance && (takesLightFromBehind(primary.bsdf) || max(dot(toLight, primary.faceNormal), dot(toLight, primary.bsdf.normal)) > 0.0);
    return RayData(originToward(primary, toLight), faces ? skyDistance : 0.0, normalize(toLight), 0.0);
}

void main() {
    int index = linearThread();
    if (index >= wave.blockCount * wave.pathsPerBlock) return;
    int number = wave.firstBlock + index / wave.pathsPerBlock, turn = wave.pattern * wave.pathsPerBlock + index % wave.pathsPerBlock;
    ivec2 block = blockNumber(number);
    uint seed = scrambled(uint(number) + scrambled(uint(turn) + scrambled(uint(wave.seed))));
    vec4 u = stratified(block, turn, seed);
    Primary primary = primaryAt(pickedPixel(block));
    Bsdf bsdf = primary.bsdf;
    bool seen = primary.t < skyDistance;

    // One ray serves both lobes, each by its own weight. The sharpest have rays of their own.
    bsdf.roughness = max(bsdf.roughness, sharpRoughness);
    float glossyOdds = isPbr(bsdf.kind) && meanRoughnessOf(primary.bsdf) > sharpRoughness
                           ? min(max(glossyShareOf(bsdf), 0.4 * (1.0 - smoothstep(0.3, 0.6, bsdf.roughness))), 0.85) : 0.0;
    vec3 direction = sampleDirection(bsdf, u.z < glossyOdds, u.xy);
    vec2 lobes = lobesToward(bsdf, direction);
    float density = densityToward(bsdf, direction, glossyOdds);
    vec2 weights = seen && density > 0.0 ? min(lobes / density, 20.0) : vec2(0);
    if (weights != vec2(0) && !hasKind(bsdf.kind, waterMaterial)) sendFrom(primary, PathData(sideColorOf(bsdf, direction), index, density, 1.0, 0, int(seed)), direction, random(seed));
    sums[index] = vec4(0, 0, 0, skyDistance);

    RayData toSun = towardSun(primary, vec2(random(seed), random(seed))), toLight = RayData(vec3(0), 0.0, vec3(0), 0.0);
    vec4 direct = vec4(0);
    if (kLightTree) {
        LightSample light = sampleLight(pickLight(primary.origin, litSideOf(bsdf), u.w), primary.origin, vec2(0));
        vec2 reflected = lobesToward(bsdf, light.toLight);
        float share = light.density > 0.0 ? emitterShare(light.density, densityToward(bsdf, light.toLight, glossyOdds)) : 1.0;
        direct = vec4(light.illuminance * sideColorOf(bsdf, light.toLight) * (share * reflected.x * fogTransmittance(primary.origin, light.toLight, light.distance)),
                      min(reflected.y / max(reflected.x, 1e-9), 100.0));
        toLight = RayData(originToward(primary, light.toLight), seen && light.shadows && largest(direct.rgb) > 0.0 ? 0.999 * light.distance : 0.0, light.toLight, 0.0);
    }
    shadowRays[shadowRaysPerPath * index] = toSun;
    shadowRays[shadowRaysPerPath * index + 1] = toLight;
    starts[3 * index] = vec4(weights, toSun.far > 0.0, 0);
    starts[3 * index + 1] = vec4(direction, 0);
    starts[3 * index + 2] = seen ? direct : vec4(0);
}
