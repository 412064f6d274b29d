// What the device's ray shaders know of the scene.
#ifndef AIRLIGHT_TRACED_SCENE_DATA_H
#define AIRLIGHT_TRACED_SCENE_DATA_H

#include "render/geometry/geometry_data.h"

AIRLIGHT_SHARED_BEGIN

const int rayBatchSlot = 0;
const int batchRaysSlot = 1;  // These two have a slot for each RayBatch::Kind.
const int batchResultsSlot = 3;
const int batchQueuesSlot = 5;
const int topLevelSlot = 6;
const int rayInstancesSlot = 7;
const int rayClustersSlot = 8;
const int raySurfacesSlot = 9;
const int rayMapsSlot = 10;
const int rayTerrainSlot = 11;
const int rayHeightsSlot = 12;
const int rayTexturesSlot = 13;

// Instance masks. A cut-out that passes no light where it is there counts as solid.
const int solidMask = 1;
const int porousMask = 2;

struct RayBatchData {
    SplitPoint eye;            // from the top level's origin
    ivec2 queues ZEROED;       // of each kind of batch
    ivec2 raysPerItem ZEROED;  // 0 where there is none
    int masks ZEROED;          // those that any instance has
    int stopsAtGlass ZEROED;
    ivec2 unused ZEROED;
};

struct RayInstanceData {
    vec3 xAxis;
    int surface;
    vec3 yAxis;
    int first;  // cluster of its group, or row of the terrain's cells
    vec3 zAxis;
    int isTerrain;
};

// Device addresses, low word first.
struct RayClusterData {
    ivec2 positions;
    ivec2 attributes;
    ivec2 indices;
    int member;  // its mesh, among those of its group
    int unused;
};

struct RaySurfaceData {
    vec3 glassColor;  // what its glass passes, where no map dims it
    float metallic;
    float opacity;
    float alphaCutoff;
    float normalScale;
    float winding;  // -1 for clockwise, and else 1
    int blend;
    int maps[textureCount];  // by TextureSlot; -1 for none
    vec3 absorption;
    float reflectance;
    int bends;
    int refracts;
    ivec2 unused;
};

// As in the scene's Blend.
const int opaqueBlend = 0;
const int maskBlend = 1;

struct RayMapData {
    vec3 u;  // the texture's coordinates from (u, v, 1)
    int uvSet;
    vec3 v;
    int image;
};

struct RayTerrainData {
    vec3 size;
    float lowest;  // above sea level
    int natural;
    int drape;  // an image, or -1
    ivec2 unused;
};

AIRLIGHT_SHARED_END

#endif
