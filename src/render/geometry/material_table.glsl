// The materials, and what a texel of the G-buffer makes of one.
#ifndef MATERIAL_TABLE_GLSL
#define MATERIAL_TABLE_GLSL

#include "render/geometry/gbuffer.glsl"
#include "render/shaderlib/bsdf.glsl"

layout(binding = materialsSlot) uniform usampler2D materialTable;  // lavapipe reads an image faster than a buffer

MaterialData materialNumber(int index) {
    ivec2 first = ivec2(materialTexels * (index & materialsPerRow - 1), index / materialsPerRow);
    vec4 rows[materialTexels];
    [[unroll]] for (int i = 0; i < materialTexels; ++i) rows[i] = uintBitsToFloat(texelFetch(materialTable, first + ivec2(i, 0), 0));
    return MaterialData(rows[0].xyz, rows[0].w, rows[1].xyz, rows[1].w, rows[2].xyz, rows[2].w, rows[3].xyz, floatBitsToInt(rows[3].w),
                        rows[4].xyz, rows[4].w, rows[5].x, rows[5].y, rows[5].z, 0.0);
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

#endif
