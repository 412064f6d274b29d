// Shades the end of each path's segment: the sky, or a surface with its shadow rays and its next segment.
#include "render/paths/path_vertex.glsl"
#include "render/sky/dome.glsl"
#include "render/sky/sky_view.glsl"
#include "render/sky/surround.glsl"

layout(binding = shadowRaysSlot) writeonly buffer ShadowRays { RayData shadowRays[]; };
layout(binding = unshadowedSlot) writeonly buffer Unshadowed { vec4 unshadowed[]; };  // the first has the path's index
layout(binding = endsSlot) writeonly buffer Ends { PathEndData ends[]; };
layout(binding = surroundSlot) uniform sampler2DArray surround;
layout(binding = cloudDomeSlot) uniform sampler2D cloudDome;

// Between white walls, paths must thin out too.
const float mostSurvival = 0.9;

// Without the sun and the moon, which shadow rays find.
vec3 skyAlong(vec3 direction, float roughness) {
    vec3 coarse = textureLod(surround, vec3(surroundUv(direction), 0), 0.0).rgb;
    if (!kSharpPaths) return coarse;
    if (kClouds) return domeToward(cloudDome, direction);
    return clearSkyToward(direction) + panoramaToward(direction, max(square(roughness), 0.7 * view.pixelSpread * float(!ORTHOGRAPHIC)));
}

struct Shadow {
    RayData ray;
    vec3 light;
};

Shadow shadowOf(Vertex at, vec3 toLight, float distance, bool shadows, vec3 light) {
    light = dot(toLight, at.faceNormal) > 0.0 || takesLightFromBehind(at.bsdf) ? light * (1.0 - at.mirror) : vec3(0);
    return Shadow(RayData(originToward(at, toLight), shadows && largest(light) > 0.0 ? distance : 0.0, toLight, 0.0), light);
}

// Of a point or of the sun.
vec3 glintsToward(Vertex at, vec3 toLight) { return vec3(ANY_MATERIAL_IS(bendingMaterial) && dot(toLight, at.bsdf.normal) < 0.0 ? at.glintsBehind : at.glints); }

// One of them, picked by what it would give. What water has `scattered` of them needs no ray.
Shadow fromBeams(Vertex at, inout uint seed, out vec3 scattered) {
    scattered = vec3(0);
    float u = random(seed);
    vec3 chosen = vec3(0), toLight = vec3(0, 1, 0);
    float total = 0.0, shadows = 0.0, distance = skyDistance;
    FOR_EACH_BEAM(beam) {
        DirectionalLightData light = view.beams[beam];
        vec3 lux = beamIlluminance(beam, at.origin);
        if (HAS_FOG) lux *= exp(-depthToward(beam, at.origin).spread);
        float far = skyDistance;
        if (kWater) {
            BentBeam bent = bentBeam(beam, at.origin, at.submerged, 4, vec2(random(seed), random(seed)));
            far = at.submerged ? length(bent.toLight) : far;
            light.toLight = at.submerged ? bent.toLight / far : light.toLight;
            lux = at.submerged ? bent.direct / light.toLight.y : lux;
            scattered += at.submerged ? bent.diffuse * matteAlbedoOf(at.bsdf) * ((0.5 + 0.5 * dot(at.bsdf.normal, normalize(light.toLight + vec3(0, 1, 0)))) / pi) : vec3(0);
        }
        if (!kSharpPaths) light.angularRadius = hasKind(at.bsdf.kind, waterMaterial) ? 0.5 * leastRadiusAfterDiffuse : leastRadiusAfterDiffuse;
        vec3 value = lux * reflected(at.bsdf, light.toLight, light.angularRadius, kClassicLights ? light.diffuse.rgb : vec3(1), glintsToward(at, light.toLight));
        total += largest(value);
        float odds = largest(value) / max(total, 1e-35);
        chosen = u < odds ? value : chosen;
        toLight = u < odds ? light.toLight : toLight;
        distance = u < odds ? far : distance;
        shadows = u < odds ? view.beamShadows[beam] : shadows;
        u = u < odds ? u / odds : (u - odds) / max(1.0 - odds, 1e-9);
    }
    return shadowOf(at, toLight, distance, shadows != 0.0, chosen * (total / max(largest(chosen), 1e-35)));
}

bool goesOnSharply(Vertex at) { return at.mirror != vec3(0) || hasKind(at.bsdf.kind, bendingMaterial) || largest(sharpAlbedoOf(at.bsdf)) > 0.0; }

// The cache holds the emitters' light, and a sharp path meets them by itself, as it does the lamps with a size.
Shadow fromLights(Vertex at, inout uint seed, bool withEmitters) {
    LightPick pick = pickLight(at.origin, litSideOf(at.bsdf), random(seed));
    LightSample light = sampleLight(pick, at.origin, kAreaLamps ? vec2(random(seed), random(seed)) : vec2(0));
    float share = light.density == 0.0 ? 1.0 : (withEmitters ? emitterShare(light.density, densityToward(at.bsdf, light.toLight, at.glossyOdds)) : 0.0);
    vec3 glints = light.density == 0.0 && (kSharpPaths || !light.hasArea) ? glintsToward(at, light.toLight) : vec3(1);
    if (!kSharpPaths) light.angularRadius = max(leastRadiusAfterDiffuse - (light.hasArea ? 2.0 * light.angularRadius / lampPartShare : 0.0), 0.0);
    if (kAreaLamps && kSharpPaths && light.hasArea && goesOnSharply(at)) glints = vec3(0);
    vec3 left = kWater && at.submerged ? waterTransmittance(at.origin, light.toLight, light.distance) : vec3(fogTransmittance(at.origin, light.toLight, light.distance));
    return shadowOf(at, light.toLight, 0.999 * light.distance, light.shadows, light.illuminance * reflected(at.bsdf, light.toLight, light.angularRadius, vec3(1), glints) * left * share);
}

void endInCache(Vertex at, PathData path, vec3 albedo, vec3 axis) {
    vec3 weight = path.throughput * albedo * (kWater && at.submerged ? cachedShareAt(at.origin, axis) : vec3(1));
    if (largest(weight) > 0.0) ends[enqueue(firstEndQueue + wave.segment)] = PathEndData(at.origin, path.index, axis, 0.0, weight, 0.0);
}

// A direction that a shading normal sends into the face is turned back out of it.
void sendOn(Vertex at, PathData path, vec3 direction, bool crosses, float chance) {
    direction = dot(direction, at.faceNormal) < 0.0 == crosses ? direction : reflect(direction, at.faceNormal);
    sendPath(wave.segment + 1, path, originToward(at, direction), direction, chance);
}

// A sharp path takes a faint reflection from the cache, so that clear glass has no noise.
void continueThroughGlass(Vertex at, PathData path, inout uint seed) {
    Bend bend = bendAt(at.bsdf, vec2(random(seed), random(seed)));
    vec3 reflectance = bend.reflectance + at.bsdf.over.albedo, transmittance = at.bsdf.transmitted * bend.transmittance;
    float odds = largest(reflectance) / (largest(reflectance) + largest(transmittance) + 1e-20);
    bool goesOn = wave.segment < wave.lastSegment && largest(path.throughput) > 1e-3, faint = kSharpPaths && odds < 0.12;
    // Inside, radiance is higher than the cache's by the square of the index.
    vec3 matte = matteAlbedoOf(at.bsdf), ended = ((faint || !goesOn ? reflectance : vec3(0)) + (goesOn ? vec3(0) : transmittance)) / square(min(bend.eta, 1.0));
    if (!hasKind(at.bsdf.kind, waterMaterial) || bend.eta > 1.0) endInCache(at, path, matte + ended, largest(matte) > largest(ended) ? at.bsdf.normal : (goesOn ? bend.reflected : bend.refracted));
    if (!goesOn) return;
    odds = faint ? 0.0 : odds;
    bool crosses = random(seed) >= odds, leaves = bend.eta < 1.0;
    path.throughput *= crosses ? transmittance / ((1.0 - odds) * square(bend.eta)) : reflectance / odds;
    path.roughness = max(path.roughness, at.bsdf.roughness);
    path.density = kSharpPaths ? 0.0 : 1e30;
    path.flags = (path.flags | meetsLamps) & ~(crosses || leaves ? 0 : isDirect);
    if (crosses && hasKind(at.bsdf.kind, solidMaterial)) path.flags = path.flags & (1 << solidShift) - 1 | (leaves ? 0 : at.material << solidShift);
    sendOn(at, path, crosses ? bend.refracted : bend.reflected, crosses, random(seed));
}

// A mirror's path goes on through mirrors alone, so it has no noise.
void continueSharply(Vertex at, PathData path, inout uint seed) {
    vec3 diffuse = matteAlbedoOf(at.bsdf) * (1.0 - at.mirror), glossy = glossyAlbedoOf(at.bsdf) + at.mirror, sharp = sharpAlbedoOf(at.bsdf) + at.mirror;
    bool goesOn = wave.segment < wave.lastSegment && largest(path.throughput * sharp) > 0.02;
    bool fromBehind = ANY_MATERIAL_IS(translucentMaterial) && random(seed) < backShareOf(at.bsdf);
    Vertex ending = at;
    ending.origin = fromBehind ? at.behind : at.origin;
    endInCache(ending, path, diffuse + glossy - (goesOn ? sharp : vec3(0)), fromBehind ? -at.bsdf.normal : at.bsdf.normal);
    if (!goesOn) return;
    Bsdf lobe = sharpLobeOf(at.bsdf, random(seed));
    lobe.roughness = at.mirror != vec3(0) ? 0.0 : lobe.roughness;
    path.throughput *= sharp;
    path.roughness = max(path.roughness, lobe.roughness);
    path.flags = (path.flags | meetsLamps) & ~isDirect;
    sendOn(at, path, sampleDirection(lobe, true, vec2(random(seed), random(seed))), false, random(seed));
}

void continueAtRandom(Vertex at, PathData path, inout uint seed) {
    // To a gathering path, a classic mirror is white paint.
    at.bsdf.diffuseAlbedo = mix(at.bsdf.diffuseAlbedo, vec3(1), at.mirror);
    if (wave.segment == wave.lastSegment || (kWater && at.submerged)) {
        endInCache(at, path, matteAlbedoOf(at.bsdf) + glossyAlbedoOf(at.bsdf), at.bsdf.normal);
        return;
    }
    vec3 direction = sampleDirection(at.bsdf, random(seed) < at.glossyOdds, vec2(random(seed), random(seed)));
    bool crosses = ANY_MATERIAL_IS(translucentMaterial) && dot(direction, at.bsdf.normal) < 0.0;
    path.density = densityToward(at.bsdf, direction, at.glossyOdds);
    path.throughput *= reflected(at.bsdf, direction, 0.0, vec3(1), vec3(!crosses)) / max(path.density, 1e-20);
    float survival = min(wave.survival * largest(path.throughput), wave.segment < 2 ? 1.0 : mostSurvival);
    if (path.density <= 0.0 || random(seed) >= survival) return;
    path.throughput /= survival;
    sendOn(at, path, direction, crosses, random(seed));
}

// `onTheWay` is what the segment itself adds to the path.
void shadeVertex(int place, RayData ray, PathData path, HitData hit, vec3 onTheWay) {
    float t = lengthOfSegment(ray, hit.distance);
    Vertex at = vertexAt(ray, hit, path);
    path.throughput *= at.arriving;

    bool onSurface = t < skyDistance && kIndirect;
    float met = path.density > 0.0 ? 1.0 - emitterShare(densityPerSteradian(at.emitterDensity, min(t, 1e12), dot(at.faceNormal, ray.direction)), path.density) : 1.0;
    vec3 light = t < skyDistance ? (kIndirect ? at.emission * met : vec3(0)) : (at.submerged ? vec3(0) : skyAlong(ray.direction, path.roughness));

    uint seed = seedOf(path, 1u);
    vec3 scattered;
    Shadow ofBeam = fromBeams(at, seed, scattered), ofLight = Shadow(RayData(vec3(0), 0.0, vec3(0), 0.0), vec3(0));
    vec4 sum = sums[path.index];
    sums[path.index] = vec4(sum.rgb + onTheWay + path.throughput * (kWater && onSurface ? light + scattered : light), wave.segment == 0 ? t : sum.w);
    if (kLightTree) ofLight = fromLights(at, seed, !kSharpPaths && wave.segment < wave.lastSegment);
    if (!onSurface) ofBeam = ofLight = Shadow(RayData(vec3(0), 0.0, vec3(0), 0.0), vec3(0));
    shadowRays[shadowRaysPerPath * place] = ofBeam.ray;
    shadowRays[shadowRaysPerPath * place + 1] = ofLight.ray;
    unshadowed[shadowRaysPerPath * place] = vec4(path.throughput * ofBeam.light, path.index);
    unshadowed[shadowRaysPerPath * place + 1] = vec4(path.throughput * ofLight.light, 0);
    if (!onSurface) return;
    // Gathering paths go straight through glass, and meet it only to be reflected.
    if (hasKind(at.bsdf.kind, kSharpPaths ? bendingMaterial : waterMaterial)) continueThroughGlass(at, path, seed);
    else if (kSharpPaths) continueSharply(at, path, seed);
    else continueAtRandom(at, path, seed);
}
