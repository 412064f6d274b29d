// The materials, and what a texel of the G-buffer makes of one.
#ifndef MATERIAL_TABLE_GLSL
#define MATERIAL_TABLE_GLSL

#include "render/geometry/layer_texel.glsl"
#include "render/shaderlib/bsdf.glsl"

layout(binding = materialsSlot) uniform usampler2D materialTable;  // lavapipe reads an image faster than a buffer

MaterialData materialNumber(int index) {
    ivec2 first = ivec2(materialTexels * (index & materialsPerRow - 1), index / materialsPerRow);
    vec4 rows[materialTexels];
    [[unroll]] for (int i = 0; i < materialTexels; ++i) rows[i] = uintBitsToFloat(texelFetch(materialTable, first + ivec2(i, 0), 0));
    return MaterialData(rows[0].xyz, rows[0].w, rows[1].xyz, rows[1].w, rows[2].xyz, rows[2].w, rows[3].xyz, floatBitsToInt(rows[3].w),
                        rows[4].xyz, rows[4].w, rows[5].x, rows[5].y, rows[5].z, rows[5].w,
                        rows[6].xyz, rows[6].w, rows[7].xyz, rows[7].w, rows[8].xyz, rows[8].w, rows[9].x, rows[9].y, rows[9].z, rows[9].w,
                        rows[10].x, rows[10].y, rows[10].z, 0.0, texelFetch(materialTable, first + ivec2(materialTexels - 1, 0), 0));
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

MaterialData layered(MaterialData material, LayerTexel texel) {
    material.coat *= texel.shares.x;
    material.coatRoughness *= texel.shares.y;
    material.sheenRoughness *= texel.shares.z;
    material.translucency *= texel.shares.w;
    material.sheen *= texel.sheen;
    material.backColor *= material.backColor.r < 0.0 ? vec3(1) : texel.backColor;
    material.iridescence *= texel.iridescence;
    material.filmThickness = mix(material.thinnestFilm, material.filmThickness, texel.thickness);
    material.anisotropy *= texel.anisotropy;
    return material;
}

// With the means of its layers' maps, and as rough every way as it is on average.
MaterialData withMeanLayers(MaterialData material, vec3 normal) {
    if (ANY_MATERIAL_IS(mappedLayers)) material = layered(material, unpackLayers(material.meanLayers, normal));
    float alpha = square(material.roughness);
    if (ANY_MATERIAL_IS(anisotropicMaterial)) material.roughness = sqrt(0.70710678 * length(vec2(mix(alpha, 1.0, square(material.anisotropy)), alpha)));
    material.anisotropy = 0.0;
    return material;
}

#endif
