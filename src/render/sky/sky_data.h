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

// The drop-in sky's one texture: the air's depths; under them the layers of multiple scattering, side by side; and a
// last row with the planet's irradiance and then the air's constants. shaders/glsl/sky.glsl reads it.
const ivec2 skyTablesSize = ivec2(256, 81);

// Layers of the sky-view table. The first two kinds have one for each body.
const int skyRadianceLayer = 0;
const int planetRadianceLayer = 2;
const int skyTransmittanceLayer = 4;

// The clouds' shadows and their diffuse light are tabulated at up to so many heights.
const int cloudLevels = 16;

// Rows of the table of that light. All but the last three are even radiances from half of the sphere.
const int cloudDownRow = 0;
const int cloudUpRow = 1;
const int cloudAddedDownRow = 2;  // beside the share of the clear sky's light that is left, which is its alpha
const int cloudAddedUpRow = 3;
const int cloudLightwardRow = 4;     // how the clear sky's light leans toward the first body
const int cloudPlanetDirectRow = 5;  // shares of the light that a clear sky would put on the planet
const int cloudPlanetDiffuseRow = 6;
const int cloudAmbientRows = 7;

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

    vec4 cloudShadowPlanes[2 * maxBeams];  // give a point's place across each beam, in units of the finest part
    vec4 cloudHeights[cloudLevels / 4];
    vec4 cloudLevelsPerMetre[cloudLevels / 4];  // from each of those to the next
    float cloudLevelCount;
    float cloudCurvature;
    float eyeY;
    float domeHeading;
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
