// Lights a G-buffer: that of the opaque surfaces, or of one layer of blended ones.
#version 460
#include "render/denoise/moments.glsl"
#include "render/geometry/material_table.glsl"
#include "render/paths/reflections.glsl"
#include "render/shading/layer_tiles.glsl"
#include "render/shading/lighting.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;
layout(binding = 0, rgba32f) uniform image2D surfaces;
// Normal and albedo. For a blended layer, what it lets through.
layout(binding = 1, rgba32f) uniform image2DArray layers;

SurfaceLight bouncedOn(ShadingPoint point, Ambient open, ivec2 pixel, float t) {
    Bsdf surface = point.surface;
    if (!kProbes) return SurfaceLight(diffuseFrom(harmonicsOf(open), surface.normal), vec3(0), vec3(0), 1.0, 0.0);
    if (kBlendedLayer) return surfaceLightAt(point.p, surface.toEye, point.faceNormal, surface.normal, surface.roughness);
    return lookedUpAt(pixel, t, -surface.toEye, point.faceNormal);
}

vec3 fromMoreLamps(MaterialData material, ShadingPoint point, ivec2 pixel, float t) {
    vec3 light = fromLamps(lampsRound(pixel, t), point);
    if (MIRRORS_SURROUNDINGS && hasKind(material.kind, mirroringMaterial)) light *= 1.0 - material.mirror;
    return hasKind(material.kind, unlitMaterial) ? vec3(0) : min(light, 1e25);
}

// Where rays have gathered all of it, with the fog's and the sky's.
vec3 fromTraced(ShadingPoint point, ivec2 pixel, float t, out vec3 mirrored, out bool sunlit) {
    Bsdf surface = point.surface;
    SurfaceLight bounced = lookedUpAt(pixel, t, -surface.toEye, point.faceNormal);
    sunlit = bounced.openShare > 0.0;
    mirrored = kReflections ? reflectionAt(pixel, t, -surface.toEye, point.faceNormal, bounced.glossy) : bounced.glossy;
    vec3 gathered = surface.specularAlbedo * smoothstep(sharpRoughness, gatheredRoughness, surface.roughness);
    vec3 reflected = surface.diffuseAlbedo * bounced.diffuse * (1.0 + dot(bounced.lean, surface.normal)) + gathered * bounced.glossy;
    float shown = hasKind(surface.kind, unlitMaterial | mirroringMaterial) ? 0.0 : 1.0;
    if (kDenoises) addMoments(pixel, shown * reflected, shown * (surface.diffuseAlbedo + gathered), shown * surface.normal, t);
    return reflected + (surface.specularAlbedo - gathered) * mirrored;
}

vec3 fromCache(ShadingPoint point, ivec2 pixel, float t, out vec3 mirrored) {
    Ambient ambient = ambientAt(point.p, false);
    SurfaceLight bounced = bouncedOn(point, ambient, pixel, t);
    mirrored = ANY_MATERIAL_IS(mirroringMaterial) ? point.open * glossyOf(bounced, ambient, reflect(-point.surface.toEye, point.surface.normal), 0.0) : vec3(0);
    return fromAmbient(bounced, ambient, point);
}

vec3 radianceOf(MaterialData material, ShadingPoint point, ivec2 pixel, float t) {
    vec3 mirrored, light;
    bool sunlit = true;
    if (IS_TRACED) light = fromTraced(point, pixel, t, mirrored, sunlit);
    else light = fromCache(point, pixel, t, mirrored);
    // A shadow map leaks where thin walls meet. If no ray from anywhere near reached the sun, none does.
    ADD_OVER_BEAMS(light, beam, fromBeam(beam, point, IS_TRACED && beam == blocks.sun && !sunlit))
    if (kLamps != 0) light += fromLamps(lampsRound(pixel, t), point);
    if (MIRRORS_SURROUNDINGS && hasKind(material.kind, mirroringMaterial)) light = mix(light, mirrored, material.mirror);
    return min(material.emission + (hasKind(material.kind, unlitMaterial) ? material.baseColor * material.luminance : light), 1e25);
}

void main() {
    ivec2 pixel = kBlendedLayer ? pixelOfLayer() : ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    float t = texelFetch(distances, pixel, 0).r;
    vec3 normal = vec3(0), base = vec3(0);
    if (t < skyDistance) {
        Ray ray = pixelRay(pixel);
        uvec4 code = texelFetch(gbuffer, pixel, 0);
        MaterialData material = materialNumber(int(materialOf(code)));
        Texel texel = unpackTexel(code, hasKind(material.kind, mappedMetal));
        material = textured(material, texel);
        normal = texel.normal;
        base = material.baseColor;
        // Rays find for themselves what a baked occlusion map stands in for.
        float open = kBlendedLayer || kTraced ? 1.0 : min(texel.occlusion, ambientVisibility(pixel, t, ray.direction, texel.faceNormal));
        ShadingPoint point = ShadingPoint(bsdfOf(material, normal, -ray.direction), pointOn(ray, t), texel.faceNormal, material.ambient, open);

        float coverage = 1.0;
        if (kBlendedLayer) {
            bool additive = hasKind(material.kind, additiveMaterial);
            coverage = blended.stochastic != 0 && !additive ? 1.0 : material.opacity;
            vec3 transmitted = point.surface.diffuseAlbedo * material.transmission;
            point.surface.diffuseAlbedo -= transmitted;
            imageStore(layers, ivec3(pixel, 0), vec4(additive ? vec3(1) : mix(vec3(1), transmitted, coverage), 0));
        }
        vec3 light = kMoreLamps ? imageLoad(surfaces, pixel).rgb + coverage * fromMoreLamps(material, point, pixel, t)
                                : coverage * radianceOf(material, point, pixel, t);
        imageStore(surfaces, pixel, vec4(light, 1));
    } else if (!kBlendedLayer) {
        imageStore(surfaces, pixel, vec4(0));
        if (kDenoises && !kMoreLamps) addMoments(pixel, vec3(0), vec3(0), vec3(0), t);
    }
    if (!kLayers || kBlendedLayer || kMoreLamps) return;
    ACCUMULATE(layers, ivec3(pixel, 0), vec4(normal, 0));
    ACCUMULATE(layers, ivec3(pixel, 1), vec4(base, 0));
}
