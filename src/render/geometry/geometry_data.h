// What the rasteriser reads.
#ifndef AIRLIGHT_GEOMETRY_DATA_H
#define AIRLIGHT_GEOMETRY_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

const int rasterSlot = 0;
const int texturingSlot = 1;
const int firstTextureSlot = 2;
const int textureCount = 7;
const int otherDepthSlot = firstTextureSlot + textureCount;
const int layerMappingSlot = otherDepthSlot + 1;
const int firstLayerMapSlot = 80;
const int layerMapCount = 10;

// A blended surface is drawn as an opaque one where its alpha is this high.
const float solidAlpha = 0.998F;

// In the G-buffer's image of ids, for the ground and the sky. Instance n has n + 1.
const int noInstance = 0;

// The G-buffer's material for the ground. A flat scene's surfaces follow it.
const int groundMaterial = 0;

// high + low, which is nearly as precise as a double.
struct SplitPoint {
    vec4 high;
    vec4 low;
};

struct InstanceData {
    vec4 rows[3];  // with the high part of the translation
    vec3 lowTranslation;
    int material;
};

struct ClusterData {
    vec3 centre;
    int firstLevel;
    vec3 halfSize;
    int levelCount;
};

struct LevelData {
    int firstIndex;
    int indexCount;
    int firstVertex;
    float error;
};

// As VkDrawIndexedIndirectCommand.
struct DrawCommand {
    int indexCount;
    int instanceCount;
    int firstIndex;
    int firstVertex;
    int firstInstance;
};

struct CullData {
    vec4 planes[6];
    SplitPoint origin;
    float allowedError;
    float allowedErrorPerMetre;
    int pieceCount;
    int unused;
};

struct RasterData {
    mat4 clipFromRelative;
    SplitPoint origin;
    int layer;       // of the shadow maps, or of the blended surfaces
    int stochastic;  // 1 in the last of those, which stands for all the rest
    vec2 unused;
};

struct TexturingData {
    vec4 uvRows[2 * textureCount] ZEROED;  // a texture's u and v from (u, v, 1); w is its UV set
    float opacity ZEROED;
    float alphaCutoff ZEROED;
    float normalScale ZEROED;
    float occlusionStrength ZEROED;
    vec3 transmitted ZEROED;
    float depthBias ZEROED;
    vec3 absorption ZEROED;  // per metre
    float reflectance ZEROED;
    int blend ZEROED;
    int hasSolidParts ZEROED;
    int levelsHoldCoverage ZEROED;  // in the base colour's alpha, from level 1 on
    int refracts ZEROED;
};

struct LayerMappingData {
    vec4 uvRows[2 * layerMapCount] ZEROED;
    float coatNormalScale ZEROED;
    float anisotropyRotation ZEROED;  // radians
    vec2 unused ZEROED;
};

// Each turns X and Z, from the camera, into UVs: two rows of scales and an offset.
struct WeatheringData {
    vec4 scales[6] ZEROED;
    vec4 ground ZEROED;  // scale, and offset
    vec4 terrain ZEROED;
    float pattern ZEROED;
    int terrainMaterial ZEROED;
    vec2 unused ZEROED;
};

// The water's table is one row: its extinction and its scattering, per metre, and then its waves, the longest first. A
// wave is its vector, its phase at the camera, and its slope.
const int firstWave = 2, waveCount = 32;
const float waterIor = 1.333F, waterG = 0.6F;

// As in the scene's Blend.
const int alphaBlend = 2;
const int additiveBlend = 3;

const int terrainSlot = 1;
const int heightsSlot = 2;
const int slopesSlot = 3;
const int drapeSlot = 4;

const int cellsPerPatch = 32;
const int finestLevel = 3 * cellsPerPatch / 2;

struct TerrainData {
    vec3 corner;  // north-west and lowest, from the view's origin
    float allowedError;
    vec3 size;
    float allowedErrorPerMetre;
    vec2 patches;
    float lowest;  // above sea level
    int material;
    vec2 xAxis;  // in the world's X and Z
    float unused;
    int instance;
};

struct LandCoverData {
    vec3 corner;  // as in TerrainData
    float lowest;
    vec2 xAxis;
    int instance;
    int unused;
};

AIRLIGHT_SHARED_END

#endif
