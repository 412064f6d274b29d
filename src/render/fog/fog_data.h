// Fogs as the GPU reads them.
#ifndef AIRLIGHT_FOG_DATA_H
#define AIRLIGHT_FOG_DATA_H

#include "render/medium/frame_data.h"

AIRLIGHT_SHARED_BEGIN

// Bits of Features::fogKinds. A fog's own `kind` is one of the first five.
const int heightFog = 1;
const int halfSpaceFog = 2;
const int layerFog = 4;
const int boxFog = 8;
const int ellipsoidFog = 16;
const int softVolumeFog = 32;

const int maxFogs = 256;
const float unboundedFogRadius = 200000.0F;

struct FogData {
    // Planes. Stratified fog uses the first, as signed distance above its face; a volume's three give local metres.
    vec4 planes[3];
    vec3 halfSize;  // x is a layer's thickness
    float falloff;  // scale height, ramp or softness
    vec3 albedo;
    float anisotropy;
    vec3 emission;
    float extinction;
    int kind;
    float forwardShare;  // of extinction: scattered, but still travelling with its beam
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
    int fogCount;
    vec3 planetAlbedo;
    float lightsFromBelow;  // 0 if the ground is in the way
};

// Slices grow geometrically: slowly through the scene, and fast from there to the end of the fog.
struct FroxelGridData {
    vec2 cells;
    float nearSlices;
    float farSlices;
    float scale;       // slices are even out to about here
    float nearGrowth;  // log2, per slice
    float farGrowth;
    int shadowTaps;
};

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
