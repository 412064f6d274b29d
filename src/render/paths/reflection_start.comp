// Starts a path in the mirror direction of each block whose surface is smooth, or through each that is glass or water.
// What a pixel under water shows is left to such a path too.
#version 460
#include "render/paths/primary.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    int index = linearThread();
    if (index >= wave.blockCount) return;
    int number = wave.firstBlock + index;
    ivec2 block = blockNumber(number);
    Primary primary = primaryAt(pickedPixel(block));
    Bsdf bsdf = primary.bsdf;
    bool mirrors = hasKind(bsdf.kind, mirroringMaterial);
    Ray ray = pixelRay(pickedPixel(block));
    bool submerged = startsInWater(ray), bends = hasKind(bsdf.kind, bendingMaterial);
    bool sent = submerged ? kRefracting : primary.t < skyDistance && (kRefracting ? bends : mirrors || largest(sharpAlbedoOf(bsdf)) > 0.0);
    if (kBlendedLayer && !hasKind(bsdf.kind, transmissiveMaterial)) sent = false;
    sums[index] = vec4(0, 0, 0, sent ? skyDistance : -1.0);
    if (!sent) return;
    uint seed = scrambled(uint(number) + scrambled(uint(wave.pattern) + scrambled(~uint(wave.seed))));
    bsdf.roughness = mirrors ? 0.0 : bsdf.roughness;
    vec3 u = evenOver(block);
    // A draft has one sample and no filter, so far waves would be all noise.
    if (!kTraced && hasKind(bsdf.kind, waterMaterial)) bsdf.roughness *= 0.2;
    Bsdf lobe = kRefracting ? bsdf : sharpLobeOf(bsdf, fract(7.0 * u.z));
    PathData path = PathData(vec3(1), index, 0.0, lobe.roughness, 0, int(seed));
    vec3 direction = sampleDirection(lobe, true, u.xy);
    if (ANY_MATERIAL_IS(bendingMaterial) && bends) {
        Bend bend = bendAt(lobe, u.xy);
        if (kRefracting) path.flags = meetsLamps | isDirect | (hasKind(bsdf.kind, solidMaterial) ? int(materialOf(texelFetch(gbuffer, pickedPixel(block), 0))) << solidShift : 0);
        // Shading has the albedo of an opaque surface, whose Fresnel term is coarser.
        if (kRefracting || lobe.glass > 0.0) path.throughput = kRefracting ? vec3(bend.transmittance / square(bend.eta)) : bend.reflectance / (lobe.specularAlbedo + 1e-9);
        direction = kRefracting ? bend.refracted : bend.reflected;
    }
    if (submerged) sendPath(0, PathData(vec3(1), index, 0.0, 0.0, meetsLamps | isDirect | skipsMedium, int(seed)), pointOn(ray, view.near / axialShare(ray)), ray.direction, u.z);
    else sendFrom(primary, path, takesLightFromBehind(bsdf) ? aboveFace(direction, kRefracting ? -bsdf.normal : bsdf.normal) : direction, u.z);
}
