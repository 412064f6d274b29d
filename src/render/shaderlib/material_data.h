// Materials as the GPU reads them.
#ifndef AIRLIGHT_MATERIAL_DATA_H
#define AIRLIGHT_MATERIAL_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

const int materialsSlot = 34;
const int albedoTableSlot = 36;

// Columns are the root of n.v, and rows are roughness. Two more columns hold a row's fits; see albedo_table.h.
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
    float unused ZEROED;
};

const int materialTexels = 6, materialsPerRow = 32;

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
