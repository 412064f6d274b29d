// Materials as the GPU reads them.
#ifndef AIRLIGHT_MATERIAL_DATA_H
#define AIRLIGHT_MATERIAL_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

const int materialsSlot = 34;
const int albedoTableSlot = 36;

// Columns are the root of n.v, and rows are roughness. Two more columns hold a row's fits; see albedo_table.h.
// As many rows again are the sheen's.
const int albedoTableSide = 32;
const float dielectricReflectance = 0.04F;

// Bits of a material's kind: one of the first six, in the order of the scene's Shading, and any of the rest.
const int pbrMaterial = 1;
const int lambertMaterial = 2;
const int halfLambertMaterial = 4;
const int phongMaterial = 8;
const int blinnPhongMaterial = 16;
const int unlitMaterial = 32;
const int mirroringMaterial = 64;
const int additiveMaterial = 128;
const int tintedReflectance = 256;
const int mappedMetal = 512;
const int mappedSpecular = 1024;
const int mappedTransmission = 2048;
const int metalMaterial = 4096;
const int smoothMaterial = 8192;  // some of it may reflect sharply
const int coatedMaterial = 1 << 14;
const int sheenMaterial = 1 << 15;
const int translucentMaterial = 1 << 16;
const int anisotropicMaterial = 1 << 17;
const int iridescentMaterial = 1 << 18;
const int mappedLayers = 1 << 19;  // it has a texel in the G-buffer of layers
const int transmissiveMaterial = 1 << 20;
const int solidMaterial = 1 << 21;
const int frostedMaterial = 1 << 22;
const int waterMaterial = 1 << 23;
const int wetMaterial = 1 << 24;
const int catcherMaterial = 1 << 25;
const int bendingMaterial = solidMaterial | frostedMaterial;
const int layeredMaterial =
    coatedMaterial | sheenMaterial | translucentMaterial | anisotropicMaterial | iridescentMaterial;

// From the first of these to the second, a lobe passes from the sharp reflections to the gathered light.
const float sharpRoughness = 0.12F;
const float gatheredRoughness = 0.25F;

struct MaterialData {
    vec3 baseColor ZEROED;
    float metallic ZEROED;
    vec3 emission ZEROED;
    float roughness ZEROED;
    vec3 specular ZEROED;   // for pbr, a dielectric's reflectance at normal incidence
    float exponent ZEROED;  // shininess or wrap power; for pbr, that reflectance at a grazing angle
    vec3 ambient ZEROED;
    int kind ZEROED;
    vec3 mirror ZEROED;
    float luminance ZEROED;  // of unlit white
    float opacity ZEROED;
    float transmission ZEROED;
    float emitterDensity ZEROED;  // per square metre, to weigh picking a point on it against meeting it
    float wetness ZEROED;
    vec3 absorption ZEROED;  // per metre, in a solid
    float ior ZEROED;
    vec3 sheen ZEROED;
    float sheenRoughness ZEROED;
    vec3 backColor ZEROED;  // of translucency; negative for the base colour
    float translucency ZEROED;
    float coat ZEROED;
    float coatRoughness ZEROED;
    float anisotropy ZEROED;
    float iridescence ZEROED;
    float filmIor ZEROED;
    float filmThickness ZEROED;
    float thinnestFilm ZEROED;
    float unused ZEROED;
    uvec4 meanLayers ZEROED;  // a texel of layer_texel.glsl, for where the maps are not read
};

const int materialTexels = 12, materialsPerRow = 32;

// Opens the list of the tiles in which a layer of blended surfaces has pixels.
struct LayerData {
    int groupsAcross;  // these three dispatch a pass over those tiles
    int groupsDown;
    int tileCount;
    int layer;
    int stochastic;
    int tileSide;
    int tilesAcross;
    int firstTile;  // of the list. The words before it say which tiles are in it.
};

AIRLIGHT_SHARED_END

#endif
