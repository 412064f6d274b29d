// Fogs as the GPU reads them.
#ifndef AIRLIGHT_FOG_DATA_H
#define AIRLIGHT_FOG_DATA_H

#include "render/context/frame_data.h"
#include "render/lights/lamp_data.h"

AIRLIGHT_SHARED_BEGIN

// Bits of a fog's kind: one of the first five, and any of the rest.
const int heightFog = 1;
const int halfSpaceFog = 2;
const int layerFog = 4;
const int boxFog = 8;
const int ellipsoidFog = 16;
const int softFog = 32;
const int noisyFog = 64;
const int texturedFog = 128;
const int sheetedFog = 256;  // drawn as stacked planes
const int cloudFog = 512;    // thick and compact, so that sunlight diffuses through it

const int volumeFog = boxFog | ellipsoidFog;
const int detailedFog = noisyFog | texturedFog;

const float unboundedFogRadius = 200000.0F;

struct FogData {
    // Planes. Stratified fog uses the first, as signed distance above its face; a volume's three give local metres.
    vec4 planes[3];
    vec3 halfSize;     // x is a layer's thickness, and y how far its top billows
    float falloff;     // scale height, ramp or softness
    float extinction;  // with a texture, at its mean
    int kind;
    float forwardShare;  // of extinction: scattered, but still travelling with its beam
    float cloudShare;    // how far it acts as a cloud, and not as a layer
    vec3 albedo;
    float anisotropy;
    vec3 emission;
    float stride;  // of a march through its detail
    vec3 noiseOrigin;
    float noiseFrequency;
    float noiseStrength;
    int octaves;
    int seed;
    int sheets;
    vec3 atlasCentre;
    float textureGain;
    vec3 atlasPerMetre;
    int possibleKinds;  // set by the shader, to a constant
};

// fog_lists.h describes the lists.
const int listTableWidth = 1024;
const int beamListSide = 32;
const float endOfList = 1e38F;

struct FogListData {
    vec4 beamCells[3 * maxBeams];  // planes that give a point's column, row and distance toward the light
    int tileSide;                  // pixels
    int tilesAcross;
    int firstBeamList;
    int lampMapsAcross;
    int lampMapSide;
    int lightSteps;
    vec2 unused;
};

// The diffuse light in stratified fog is tabulated by height.
const int columnLevels = 128;
const int skySource = maxBeams;
const int belowSource = maxBeams + 1;
const int emissionSource = maxBeams + 2;
const int columnSources = maxBeams + 3;

// Irradiance over pi at one level, for a unit of each source.
struct ColumnLevelData {
    vec4 down[columnSources];  // down[skySource].w is the share of the sky that arrives unscattered
    vec4 up[columnSources];
};

struct FogColumnData {
    float bottom;
    float height;
    float exponent;  // level = ((y - bottom) / height)^exponent
    float unused;
    vec3 planetAlbedo;
    float lightsFromBelow;  // 0 if the ground is in the way
};

// Slices grow geometrically: evenly through the scene, and ever faster from there to the end of the fog.
struct FroxelGridData {
    vec2 cells;
    float nearSlices;
    float farSlices;
    float scale;       // slices are even out to about here
    float nearGrowth;  // log2, per slice
    float farGrowth;   // added, per far slice squared
    int shadowTaps;
    float cellSide;   // pixels
    int mostSteps;    // that a slice is split into where fog has detail
    float blur;       // the share of a step over which noise is smoothed
    float range;      // where the last slice ends
    float coreCells;  // within this many cells of a lamp, its glow passes over from the froxels to the pixels
    int clusterSide;  // pixels
    int clustersAcross;
    int clusterRows;  // for each slab; see lamp_clusters.glsl
    vec3 unused;
    int mostPixelSteps;  // that a pixel takes through one fog
};

const int slicesPerSlab = 4;
const int pointsOnLamp = 5;  // from which one with a size glows
const int mostLampsInGroup = 32 * lampsPerWord;

struct ClassicFogData {
    vec3 color;
    float luminance;  // negative asks for the horizon's
    int mode;
    float density;
    float start;
    float end;
    float distanceWeight;
    float radial;
    float startDistance;
    float height;
    float heightDensity;
    float sky;
    vec2 unused;
};

AIRLIGHT_SHARED_END

#endif
