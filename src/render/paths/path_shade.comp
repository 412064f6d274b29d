// Shades the end of each path's segment: the sky, or a surface with its shadow rays and its next segment.
#version 460
#include "render/geometry/geometry_data.h"
#include "render/geometry/material_table.glsl"
#include "render/paths/light_tree.glsl"
#include "render/paths/ray_fog.glsl"
#include "render/shaderlib/bsdf.glsl"
#include "render/sky/sky_view.glsl"
#include "render/sky/surround.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = shadowRaysSlot) writeonly buffer ShadowRays { RayData shadowRays[]; };
layout(binding = unshadowedSlot) writeonly buffer Unshadowed { vec4 unshadowed[]; };  // the first has the path's index
layout(binding = endsSlot) writeonly buffer Ends { PathEndData ends[]; };
layout(binding = surroundSlot) uniform sampler2DArray surround;

// After a rough bounce, nobody can tell how sharp a highlight is, and a sharp one would be found only by chance.
const float leastRoughnessAfterDiffuse = 0.45;

// Between white walls, paths must thin out too.
const float mostSurvival = 0.9;

// Without the sun and the moon, which shadow rays find.
vec3 skyAlong(vec3 direction, float roughness) {
    vec3 coarse = textureLod(surround, vec3(surroundUv(direction), 0), 0.0).rgb;
    if (!kSharpPaths) return coarse;
    vec3 fine = air.uniformLuminance + panoramaToward(direction, max(square(roughness), 0.7 * view.pixelSpread * float(!ORTHOGRAPHIC)));
    float row = skyViewRow(atan(direction.y, length(direction.xz)));
    if (kAir) FOR_EACH_BODY(body) fine += view.beams[body].illuminance * skyViewTap(skyViewColumn(direction, view.beams[body].toLight), row, skyRadianceLayer + body);
    return fine;
}

struct Vertex {
    vec3 origin;
    vec3 faceNormal;
    Bsdf bsdf;
    vec3 mirror;
    float glossyOdds;
    float glints;  // how much of a point's or the sun's highlight counts
};

struct Shadow {
    RayData ray;
    vec3 light;
};

Shadow shadowOf(Vertex at, vec3 toLight, float distance, bool shadows, vec3 light) {
    light = dot(toLight, at.faceNormal) > 0.0 ? light * (1.0 - at.mirror) : vec3(0);
    return Shadow(RayData(at.origin, shadows && largest(light) > 0.0 ? distance : 0.0, toLight, 0.0), light);
}

// One of them, picked by what it would give.
Shadow fromBeams(Vertex at, float u) {
    vec3 chosen = vec3(0), toLight = vec3(0, 1, 0);
    float total = 0.0, shadows = 0.0;
    FOR_EACH_BEAM(beam) {
        DirectionalLightData light = view.beams[beam];
        vec3 value = beamIlluminance(beam, at.origin) * reflected(at.bsdf, light.toLight, light.angularRadius, kClassicLights ? light.diffuse.rgb : vec3(1), vec3(at.glints));
        if (HAS_FOG) value *= exp(-depthToward(beam, at.origin, 1.0).spread);
        total += largest(value);
        float odds = largest(value) / max(total, 1e-35);
        chosen = u < odds ? value : chosen;
        toLight = u < odds ? light.toLight : toLight;
        shadows = u < odds ? view.beamShadows[beam] : shadows;
        u = u < odds ? u / odds : (u - odds) / max(1.0 - odds, 1e-9);
    }
    return shadowOf(at, toLight, skyDistance, shadows != 0.0, chosen * (total / max(largest(chosen), 1e-35)));
}

// The cache holds the emitters' light, and a sharp path meets them by itself.
Shadow fromLights(Vertex at, float u, bool withEmitters) {
    LightSample light = sampleLight(pickLight(at.origin, at.bsdf.normal, u), at.origin);
    float share = light.density == 0.0 ? 1.0 : (withEmitters ? emitterShare(light.density, densityToward(at.bsdf, light.toLight, at.glossyOdds)) : 0.0);
    return shadowOf(at, light.toLight, 0.999 * light.distance, light.shadows,
                    light.illuminance * reflected(at.bsdf, light.toLight, light.angularRadius, vec3(1), vec3(light.density == 0.0 ? at.glints : 1.0)) *
                        (share * fogTransmittance(at.origin, light.toLight, light.distance)));
}

void endInCache(Vertex at, PathData path, vec3 albedo) {
    vec3 weight = path.throughput * albedo;
    if (largest(weight) > 0.0) ends[enqueue(firstEndQueue + wave.segment)] = PathEndData(at.origin, path.index, at.bsdf.normal, 0.0, weight, 0.0);
}

// A mirror's path goes on through mirrors alone, so it has no noise.
void continueSharply(Vertex at, PathData path, inout uint seed) {
    bool smooth_ = at.mirror != vec3(0) || (isPbr(at.bsdf.kind) && at.bsdf.roughness < gatheredRoughness);
    vec3 diffuse = at.bsdf.diffuseAlbedo * (1.0 - at.mirror), glossy = at.bsdf.specularAlbedo + at.mirror;
    bool goesOn = smooth_ && wave.segment < wave.lastSegment && largest(path.throughput * glossy) > 0.02;
    endInCache(at, path, goesOn ? diffuse : diffuse + glossy);
    if (!goesOn) return;
    at.bsdf.roughness = at.mirror != vec3(0) ? 0.0 : at.bsdf.roughness;
    vec3 direction = sampleDirection(at.bsdf, true, vec2(random(seed), random(seed)));
    path.throughput *= glossy;
    path.roughness = max(path.roughness, at.bsdf.roughness);
    sendPath(wave.segment + 1, path, at.origin, dot(direction, at.faceNormal) > 0.0 ? direction : reflect(direction, at.faceNormal), random(seed));
}

void continueAtRandom(Vertex at, PathData path, inout uint seed) {
    // To a gathering path, a classic mirror is white paint.
    at.bsdf.diffuseAlbedo = mix(at.bsdf.diffuseAlbedo, vec3(1), at.mirror);
    if (wave.segment == wave.lastSegment) {
        endInCache(at, path, at.bsdf.diffuseAlbedo + at.bsdf.specularAlbedo);
        return;
    }
    vec3 direction = sampleDirection(at.bsdf, random(seed) < at.glossyOdds, vec2(random(seed), random(seed)));
    path.density = densityToward(at.bsdf, direction, at.glossyOdds);
    path.throughput *= reflected(at.bsdf, direction, 0.0, vec3(1), vec3(1)) / max(path.density, 1e-20);
    float survival = min(wave.survival * largest(path.throughput), wave.segment < 2 ? 1.0 : mostSurvival);
    if (path.density <= 0.0 || random(seed) >= survival) return;
    path.throughput /= survival;
    sendPath(wave.segment + 1, path, at.origin, dot(direction, at.faceNormal) > 0.0 ? direction : reflect(direction, at.faceNormal), random(seed));
}

void main() {
    int place = linearThread();
    if (place >= queues[wave.segment].count) return;
    RayData ray = rays[place];
    PathData path = paths[place];
    HitData hit = hits[place];
    float t = lengthOfSegment(ray, hit.distance);
    if (hit.distance < 0.0) hit = HitData(hit.weight, t, vec3(0, 1, 0), 1.0, vec3(0, 1, 0), 1.0, vec3(1), groundMaterial, vec3(1), 1.0);
    path.throughput *= hit.weight;

    MaterialData material = materialNumber(hit.material);
    float emitterDensity = material.emitterDensity;
    material.kind &= ~mappedTransmission;
    material = textured(material, Texel(hit.color, 1.0, hit.emission, hit.roughness, hit.normal, hit.metallic, hit.faceNormal, 0u));
    // To bounced light the classic models are Lambert's, and what is unlit is black.
    if (hasKind(material.kind, unlitMaterial)) material.baseColor = vec3(0);
    material.kind &= ~(halfLambertMaterial | phongMaterial | blinnPhongMaterial);
    // A mirror's caustic is a sharp patch, so its blur would only light the wrong places.
    float glints = kSharpPaths ? 1.0 : smoothstep(0.5 * sharpRoughness, sharpRoughness, material.roughness);
    if (!kSharpPaths) material.roughness = max(material.roughness, leastRoughnessAfterDiffuse);
    Bsdf bsdf = bsdfOf(material, hit.normal, -ray.direction);
    bsdf.diffuseAlbedo *= 1.0 - material.transmission * hit.transmission;
    vec3 p = ray.origin + min(t, 1e12) * ray.direction;
    float slack = wave.epsilon + 2e-6 * (length(p) + min(t, 1e12));
    Vertex at = Vertex(p + slack * (hit.faceNormal - ray.direction), hit.faceNormal, bsdf,
                       hasKind(material.kind, mirroringMaterial) ? material.mirror : vec3(0), isPbr(material.kind) ? min(glossyShareOf(bsdf), 0.9) : 0.0, glints);

    bool onSurface = t < skyDistance && kIndirect;
    float met = path.density > 0.0 ? 1.0 - emitterShare(densityPerSteradian(emitterDensity, min(t, 1e12), dot(hit.faceNormal, ray.direction)), path.density) : 1.0;
    vec3 light = t < skyDistance ? (kIndirect ? material.emission * met : vec3(0)) : skyAlong(ray.direction, path.roughness);
    vec4 sum = sums[path.index];
    sums[path.index] = vec4(sum.rgb + path.throughput * light, wave.segment == 0 ? t : sum.w);

    uint seed = seedOf(path, 1u);
    Shadow ofBeam = fromBeams(at, random(seed)), ofLight = Shadow(RayData(vec3(0), 0.0, vec3(0), 0.0), vec3(0));
    if (kLightTree) ofLight = fromLights(at, random(seed), !kSharpPaths && wave.segment < wave.lastSegment);
    if (!onSurface) ofBeam = ofLight = Shadow(RayData(vec3(0), 0.0, vec3(0), 0.0), vec3(0));
    shadowRays[shadowRaysPerPath * place] = ofBeam.ray;
    shadowRays[shadowRaysPerPath * place + 1] = ofLight.ray;
    unshadowed[shadowRaysPerPath * place] = vec4(path.throughput * ofBeam.light, path.index);
    unshadowed[shadowRaysPerPath * place + 1] = vec4(path.throughput * ofLight.light, 0);
    if (!onSurface) return;
    if (kSharpPaths) continueSharply(at, path, seed);
    else continueAtRandom(at, path, seed);
}
