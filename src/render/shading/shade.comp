// Lights a G-buffer: that of the opaque surfaces, or of one layer of blended ones.
#version 460
#include "render/shading/layer_tiles.glsl"
#include "render/shading/lighting.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;
layout(binding = materialsSlot) uniform usampler2D materialTable;  // lavapipe reads an image faster than a buffer
layout(binding = 0, rgba32f) uniform image2D surfaces;
// Normal and albedo. For a blended layer, what it lets through.
layout(binding = 1, rgba32f) uniform image2DArray layers;

MaterialData materialNumber(int index) {
    ivec2 first = ivec2(materialTexels * (index & materialsPerRow - 1), index / materialsPerRow);
    vec4 rows[materialTexels];
    [[unroll]] for (int i = 0; i < materialTexels; ++i) rows[i] = uintBitsToFloat(texelFetch(materialTable, first + ivec2(i, 0), 0));
    return MaterialData(rows[0].xyz, rows[0].w, rows[1].xyz, rows[1].w, rows[2].xyz, rows[2].w, rows[3].xyz, floatBitsToInt(rows[3].w),
                        rows[4].xyz, rows[4].w, rows[5].x, rows[5].y, vec2(0));
}

MaterialData textured(MaterialData material, Texel texel) {
    material.baseColor *= texel.color;
    material.ambient *= texel.color;
    material.metallic *= texel.metallic;
    material.roughness *= texel.roughness;
    if (hasKind(material.kind, mappedSpecular)) {
        material.specular *= texel.emission;
        // Where the map takes all of a pbr surface's reflectance, its sheen at grazing angles goes too.
        if (isPbr(material.kind)) material.exponent *= saturate(4.0 * largest(texel.emission));
    } else {
        material.emission *= texel.emission;
    }
    if (hasKind(material.kind, mappedTransmission)) material.transmission *= texel.occlusion;
    else material.opacity *= texel.occlusion;
    return material;
}

SurfaceLight bouncedOn(ShadingPoint point, Ambient open, ivec2 pixel, float t) {
    Bsdf surface = point.surface;
    if (!kProbes) return SurfaceLight(diffuseFrom(harmonicsOf(open), surface.normal), vec3(0), vec3(0), 1.0, 0.0);
    if (kBlendedLayer) return surfaceLightAt(point.p, surface.toEye, point.faceNormal, surface.normal, surface.roughness);
    return lookedUpAt(pixel, t, -surface.toEye, point.faceNormal);
}

vec3 fromMoreLamps(MaterialData material, ShadingPoint point, ivec2 pixel, float t) {
    vec3 light = fromLamps(lampsRound(pixel, t), point, vec3(0));
    if (MIRRORS_SURROUNDINGS && hasKind(material.kind, mirroringMaterial)) light *= 1.0 - material.mirror;
    return hasKind(material.kind, unlitMaterial) ? vec3(0) : min(light, 1e25);
}

vec3 radianceOf(MaterialData material, ShadingPoint point, ivec2 pixel, float t) {
    Ambient ambient = ambientAt(point.p, false);
    SurfaceLight bounced = bouncedOn(point, ambient, pixel, t);
    // Traced rays have found the fog's light already.
    if (kProbes && kMarchesPixels && !kBlendedLayer) ambient = Ambient(vec3(0), ambient.below, 1.0);
    vec3 light = fromAmbient(bounced, ambient, point);
    ADD_OVER_BEAMS(light, beam, fromBeam(beam, point))
    if (kLamps != 0) light += fromLamps(lampsRound(pixel, t), point, light);
    if (MIRRORS_SURROUNDINGS && hasKind(material.kind, mirroringMaterial)) {
        light = mix(light, point.open * glossyOf(bounced, ambient, reflect(-point.surface.toEye, point.surface.normal), 0.0), material.mirror);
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
        uvec4 code = texelFetch(gbuffer, pixel, 0);
        MaterialData material = materialNumber(int(materialOf(code)));
        Texel texel = unpackTexel(code, hasKind(material.kind, mappedMetal));
        material = textured(material, texel);
        normal = texel.normal;
        base = material.baseColor;
        float open = kBlendedLayer ? 1.0 : min(texel.occlusion, ambientVisibility(pixel, t, ray.direction, texel.faceNormal));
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
    }
    if (!kLayers || kBlendedLayer || kMoreLamps) return;
    ACCUMULATE(layers, ivec3(pixel, 0), vec4(normal, 0));
    ACCUMULATE(layers, ivec3(pixel, 1), vec4(base, 0));
}
