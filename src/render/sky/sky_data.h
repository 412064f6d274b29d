// The air, in kilometres and at four wavelengths.
#ifndef AIRLIGHT_SKY_DATA_H
#define AIRLIGHT_SKY_DATA_H

#include "render/context/frame_data.h"

AIRLIGHT_SHARED_BEGIN

// These six are the same as in optics/air_optics.h.
const float planetRadius = 6360.0F;
const float airHeight = 100.0F;
const float rayleighHeight = 8.0F;
const float aerosolHeight = 1.2F;
const float ozonePeak = 25.0F;
const float ozoneHalfWidth = 15.0F;

const ivec2 airDepthSize = ivec2(256, 64);
const ivec2 multipleScatteringSize = ivec2(64, 16);
const int multipleScatteringLayers = 4;
const ivec2 skyViewSize = ivec2(96, 128);
const ivec2 aerialSize = ivec2(32, 48);
const int aerialSlices = 48;
const ivec2 surroundSize = ivec2(64, 32);
const int reflectionLevels = 6;

// Layers of the sky-view table. The first two kinds have one for each body.
const int skyRadianceLayer = 0;
const int planetRadianceLayer = 2;
const int skyTransmittanceLayer = 4;

UNIFORM_BLOCK(AirData, airSlot) {
    FIRST_UNIFORM vec4 rayleigh;  // per km at sea level
    vec4 aerosolExtinction;
    vec4 aerosolScattering;
    vec4 ozone;
    vec4 groundAlbedo;
    vec4 redFromBands;
    vec4 greenFromBands;
    vec4 blueFromBands;
    vec3 uniformLuminance;
    float aerosolAnisotropy;
    float eyeAltitude;
    float sceneAltitude;
    float lowestAltitude;
    float planetAltitude;  // sinks under a camera that is below sea level
    float horizonElevation;
    float topElevation;  // above it, a camera in space sees no air
    float aerialStart;   // metres
    float aerialRange;
    vec3 panoramaGain;
    float panoramaTurn;  // of a whole turn
    vec3 unused;
    float lowHazeTop;
}
BLOCK_INSTANCE(air);

// The clear sky at the scene, without its discs.
struct SkyLightData {
    vec4 upper[9];   // harmonics of the upper half
    vec4 fromAbove;  // irradiance over pi
    vec4 fromBelow;
    vec4 horizon;  // mean radiance
};

AIRLIGHT_SHARED_END

#endif
