// The surface at the end of a path's segment: a mesh, the ground or the water.
#ifndef PATH_VERTEX_GLSL
#define PATH_VERTEX_GLSL

#include "render/geometry/weathering.glsl"
#include "render/paths/water_light.glsl"
#include "render/shaderlib/bsdf_sampling.glsl"

layout(binding = firstProjectedSlot) uniform sampler2D groundColor;
layout(binding = firstProjectedSlot + 4) uniform sampler2D terrainColor;

// After a rough bounce, nobody can tell how sharp a highlight is, and a sharp one would be found only by chance.
// So lobes are widened, and small lights more so, which leaves the light of a wide lamp where it belongs.
const float leastRoughnessAfterDiffuse = 0.25, leastRadiusAfterDiffuse = 0.6;

struct Vertex {
    vec3 origin, behind;  // clear of the surface, on either side
    vec3 faceNormal;
    int material;
    Bsdf bsdf;
    vec3 mirror;
    vec3 emission;
    float emitterDensity;
    vec3 arriving;  // what panes and solids have left of the path on its way here
    float glossyOdds;
    float glints, glintsBehind;  // how much of a point's or the sun's highlight counts
    bool submerged;
};

vec3 originToward(Vertex at, vec3 direction) { return takesLightFromBehind(at.bsdf) && dot(direction, at.faceNormal) < 0.0 ? at.behind : at.origin; }

Vertex vertexAt(RayData ray, HitData hit, PathData path) {
    float t = min(lengthOfSegment(ray, hit.distance), 1e12);
    vec3 p = ray.origin + t * ray.direction;
    float width = kSharpPaths ? pixelWidthAt(length(p)) : 1e9;
    bool onWater = kWater && hit.distance < 0.0 && distanceToWater(Ray(ray.origin, ray.direction)) < distanceToGround(ray.origin, ray.direction);
    if (hit.distance < 0.0) hit = HitData(hit.weight, t, vec3(0, 1, 0), 1.0, vec3(0, 1, 0), 1.0, vec3(1), groundMaterial, vec3(1), 1.0);
    if (kWater) {
        Facets waves = wavesAt(p, ray.direction, onWater ? width : 1e9);
        bool rises = ray.direction.y > 0.0;
        if (onWater) hit = HitData(hit.weight, t, waves.normal, waves.roughness, vec3(0, rises ? -1 : 1, 0), 1.0, vec3(1), wave.waterMaterial | (rises ? backFaceBit : 0), vec3(1), 1.0);
        if (onWater) p.y = view.waterY;
    }
    int number = hit.material & backFaceBit - 1;
    bool leaves = ANY_MATERIAL_IS(solidMaterial) && hit.material >= backFaceBit;
    MaterialData material = materialNumber(number);
    float footprint = kSharpPaths ? footprintAt(length(p), ray.direction, hit.faceNormal) : 0.1 * t;
    Texel texel = Texel(hit.color * projected(groundColor, terrainColor, 0, number, p, footprint), hit.transmission, hit.emission, hit.roughness, hit.normal, hit.metallic, hit.faceNormal, uint(number));
    if (kSharpPaths || ANY_MATERIAL_IS(wetMaterial)) texel = weathered(texel, material, p, footprint);
    material = textured(material, texel);
    // A gathering path goes straight through glass, so to it both faces are alike.
    if (leaves && (kSharpPaths || onWater)) material.ior = 1.0 / material.ior;

    vec3 arriving = hit.weight;
    if (kSharpPaths && ANY_MATERIAL_IS(solidMaterial)) {
        int within = leaves ? number : path.flags >> solidShift & backFaceBit - 1;
        arriving *= exp(-materialNumber(within).absorption * (t < 1e12 ? t : 0.0));
    }

    // To bounced light the classic models are Lambert's, and what is unlit is black.
    bool direct = kSharpPaths && ANY_MATERIAL_IS(bendingMaterial) && (path.flags & isDirect) != 0;
    if (hasKind(material.kind, unlitMaterial)) {
        material.emission += direct ? material.baseColor * material.luminance : vec3(0);
        material.baseColor = vec3(0);
    }
    material.kind &= ~(halfLambertMaterial | phongMaterial | blinnPhongMaterial);
    // A mirror's caustic is a sharp patch, so its blur would only light the wrong places.
    float glints = kSharpPaths || onWater ? 1.0 : smoothstep(0.5 * sharpRoughness, sharpRoughness, material.roughness);
    if (!kSharpPaths && !onWater) material.roughness = max(material.roughness, leastRoughnessAfterDiffuse);
    if (!kSharpPaths) material.coatRoughness = max(material.coatRoughness, leastRoughnessAfterDiffuse);
    vec3 normal = dot(texel.normal, ray.direction) < 0.0 ? texel.normal : hit.faceNormal;
    Bsdf bsdf = bsdfOf(withMeanLayers(material, normal), normal, -ray.direction, vec3(0), normal);
    bool submerged = isUnderWater(ray.origin) && !onWater;
    if (kWater && submerged) bsdf.diffuseAlbedo *= bedGain(p, bsdf.diffuseAlbedo);

    float slack = wave.epsilon + 2e-6 * (length(p) + t);
    return Vertex(p + slack * (hit.faceNormal - ray.direction), p - slack * (hit.faceNormal - ray.direction), hit.faceNormal, number, bsdf,
                  hasKind(material.kind, mirroringMaterial) ? material.mirror : vec3(0), material.emission, material.emitterDensity, arriving,
                  isPbr(material.kind) ? min(glossyShareOf(bsdf), 0.9) : 0.0, leaves ? 0.0 : glints, float(direct), submerged);
}

#endif
