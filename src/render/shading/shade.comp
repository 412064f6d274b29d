// Lights a G-buffer: that of the opaque surfaces, or of one layer of blended ones.
#version 460
#include "render/denoise/moments.glsl"
#include "render/geometry/pixel_surface.glsl"
#include "render/paths/reflections.glsl"
#include "render/shading/layer_tiles.glsl"
#include "render/shading/lighting.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform image2D surfaces;
// Normal and albedo. For a blended layer, what it lets through.
layout(binding = 1, rgba32f) uniform image2DArray layers;

// The light of its surroundings in each of a surface's lobes.
struct Surrounding {
    vec3 diffuse, glossy, mirrored;
    bool sunlit;
};

// Where rays have gathered all of it, with the fog's and the sky's.
Surrounding gatheredAt(ShadingPoint point, ivec2 pixel, float t) {
    SurfaceLight bounced = lookedUpAt(pixel, t, -point.surface.toEye, point.faceNormal);
    return Surrounding(bounced.diffuse * (1.0 + dot(bounced.lean, point.surface.normal)), bounced.glossy, bounced.glossy, bounced.openShare > 0.0);
}

SurfaceLight bouncedOn(ShadingPoint point, Ambient open, ivec2 pixel, float t) {
    Bsdf surface = point.surface;
    if (!kProbes || hasKind(surface.kind, catcherMaterial)) return SurfaceLight(diffuseFrom(harmonicsOf(open), surface.normal), vec3(0), vec3(0), 1.0, 0.0);
    if (kBlendedLayer) return surfaceLightAt(point.p, surface.toEye, point.faceNormal, surface.normal, surface.roughness);
    return lookedUpAt(pixel, t, -surface.toEye, point.faceNormal);
}

Surrounding cachedAt(ShadingPoint point, ivec2 pixel, float t) {
    Bsdf surface = point.surface;
    Ambient open = ambientAt(point.p, false);
    SurfaceLight bounced = bouncedOn(point, open, pixel, t);
    // What hides the sky also bounces light, and is taken to be of this surface's own colour.
    vec3 albedo = min(matteAlbedoOf(surface) + glossyAlbedoOf(surface), 1.0);
    vec3 reaching = kIndirect ? point.open / max(1.0 - albedo * (1.0 - point.open), 1e-4) : vec3(point.open);
    vec3 glossy = ANY_MATERIAL_IS(pbrMaterial) ? reaching * (bounced.glossy + bounced.openShare * glossyFrom(open, lobeAxis(surface), surface.roughness)) : vec3(0);
    vec3 mirrored = glossy;
    if (hasKind(surface.kind, mirroringMaterial | coatedMaterial)) {
        mirrored = point.open * (bounced.glossy + bounced.openShare * glossyFrom(open, reflect(-surface.toEye, surface.normal), surface.over.roughness));
    }
    return Surrounding(reaching * bounced.diffuse * (1.0 + dot(bounced.lean, surface.normal)), glossy, mirrored, true);
}

vec3 fromSurroundings(ShadingPoint point, inout Surrounding around, ivec2 pixel, float t) {
    Bsdf surface = point.surface;
    vec3 sharp = sharpAlbedoOf(surface), gathered = glossyAlbedoOf(surface) - sharp, refracted = vec3(0);
    if (kReflections) {
        around.mirrored = upsampled(reflections, 0, reflectionBlocks, pixel, t, -surface.toEye, point.faceNormal, around.mirrored);
        if (!kBlendedLayer && hasKind(surface.kind, bendingMaterial))
            refracted = surface.transmitted * upsampled(reflections, 1, reflectionBlocks, pixel, t, -surface.toEye, point.faceNormal, around.diffuse);
    }
    vec3 noisy = matteAlbedoOf(surface) * around.diffuse + gathered * around.glossy, rest = sharp * around.mirrored + refracted;
    if (kDenoises && !kBlendedLayer) {
        // Sharp rays have noise too, unless they are as good as a mirror's.
        float rough = smoothstep(0.02, 0.06, hasKind(surface.kind, coatedMaterial) ? surface.over.roughness : surface.roughness);
        float shown = hasKind(surface.kind, unlitMaterial | mirroringMaterial | catcherMaterial) ? 0.0 : 1.0;
        addMoments(pixel, shown * (noisy + rough * rest), shown * (matteAlbedoOf(surface) + gathered + rough * (sharp + surface.transmitted)), shown * surface.normal, t);
    }
    return noisy + rest;
}

// The shader compiler copies a function into each call, so this large one has one.
vec3 fromLights(ShadingPoint point, bool sunlit, ivec2 pixel, float t) {
    vec3 light = kLamps != 0 ? fromLamps(lampsRound(pixel, t), point) : vec3(0);
    // A shadow map leaks where thin walls meet. If no ray from anywhere near reached the sun, none does.
    if (!kMoreLamps) ADD_OVER_BEAMS(light, beam, fromBeam(beam, point, IS_TRACED && beam == blocks.sun && !sunlit))
    return light;
}

// Of a shadow catcher, the share of its light that shadows leave. With kMoreLamps, only what those add.
vec3 radianceOf(MaterialData material, ShadingPoint point, ivec2 pixel, float t) {
    Surrounding around = Surrounding(vec3(0), vec3(0), vec3(0), true);
    vec3 light = vec3(0), open = vec3(0);
    if (!kMoreLamps) {
        around = IS_TRACED ? gatheredAt(point, pixel, t) : cachedAt(point, pixel, t);
        light = fromSurroundings(point, around, pixel, t);
    }
    bool catches = hasKind(material.kind, catcherMaterial);
    int turn = 0;
    do {
        point.shadowed = turn == 0;
        point.open = turn == 0 ? point.open : 1.0;
        vec3 direct = fromLights(point, around.sunlit, pixel, t);
        light += turn == 0 ? direct : vec3(0);
        open = direct;
    } while (ANY_MATERIAL_IS(catcherMaterial) && ++turn < 2);

    if (MIRRORS_SURROUNDINGS && hasKind(material.kind, mirroringMaterial)) light = mix(light, around.mirrored, material.mirror);
    if (kMoreLamps) return hasKind(material.kind, unlitMaterial | catcherMaterial) ? vec3(0) : min(light, 1e25);
    if (catches) {
        open += point.surface.diffuseAlbedo * diffuseFrom(harmonicsOf(ambientAt(point.p, false)), point.faceNormal);
        return min((light + 1e-20) / (open + 1e-20), 16.0);
    }
    return min(material.emission + (hasKind(material.kind, unlitMaterial) ? material.baseColor * material.luminance : light), 1e25);
}

void main() {
    ivec2 pixel = kBlendedLayer ? pixelOfLayer() : ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    float t = texelFetch(distances, pixel, 0).r;
    vec3 normal = vec3(0), base = vec3(0);
    if (t < skyDistance) {
        Ray ray = pixelRay(pixel);
        PixelSurface seen = surfaceAt(pixel, ray, t, false);
        MaterialData material = seen.material;
        vec3 faceNormal = seen.texel.faceNormal;
        normal = seen.texel.normal;
        base = material.baseColor;

        // Rays find for themselves what a baked occlusion map stands in for.
        float baked = hasKind(material.kind, mappedTransmission) ? 1.0 : seen.texel.occlusion;
        float open = kBlendedLayer || kTraced ? 1.0 : min(baked, ambientVisibility(pixel, t, ray.direction, faceNormal));
        ShadingPoint point = ShadingPoint(seen.bsdf, pointOn(ray, t), faceNormal, material.ambient, open, vec3[](vec3(1), vec3(1)), true);
        [[unroll]] for (int lobe = 0; lobe < 2; ++lobe) {
            if (kAreaShadows && !kBlendedLayer) point.areaShadows[lobe] = upsampled(areaShadows, lobe, areaShadowBlocks, pixel, t, ray.direction, faceNormal, vec3(0.5));
        }
        float coverage = 1.0;
        if (kBlendedLayer) {
            bool additive = hasKind(material.kind, additiveMaterial);
            coverage = blended.stochastic != 0 && !additive ? 1.0 : material.opacity;
            imageStore(layers, ivec3(pixel, 0), vec4(additive ? vec3(1) : mix(vec3(1), seen.bsdf.transmitted, coverage), 0));
        }
        vec3 light = coverage * radianceOf(material, point, pixel, t);
        if (kMoreLamps) light += imageLoad(surfaces, pixel).rgb;
        imageStore(surfaces, pixel, vec4(light, hasKind(material.kind, catcherMaterial) ? -1 : 1));
    } else if (!kBlendedLayer) {
        imageStore(surfaces, pixel, vec4(0));
        if (kDenoises && !kMoreLamps) addMoments(pixel, vec3(0), vec3(0), vec3(0), t);
    }
    if (!kLayers || kBlendedLayer || kMoreLamps) return;
    ACCUMULATE(layers, ivec3(pixel, 0), vec4(normal, 0));
    ACCUMULATE(layers, ivec3(pixel, 1), vec4(base, 0));
}
