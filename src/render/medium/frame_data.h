// What every pass knows about the frame. Positions on the GPU are relative to the camera.
#ifndef AIRLIGHT_FRAME_DATA_H
#define AIRLIGHT_FRAME_DATA_H

#include "render/medium/shared.h"

AIRLIGHT_SHARED_BEGIN

// Slots below 16 are each pass's own. Those that several passes share are listed here.
const int viewSlot = 16;
const int cascadesSlot = 17;
const int shadowMapSlot = 18;
const int shadowDepthSlot = 19;
const int airSlot = 20;
const int airDepthSlot = 21;
const int multipleScatteringSlot = 22;
const int planetIrradianceSlot = 23;
const int skyViewSlot = 24;
const int aerialLightSlot = 25;
const int aerialDepthSlot = 26;
const int skyLightSlot = 27;
const int skyReflectionSlot = 28;
const int fogsSlot = 29;
const int fogColumnSlot = 30;
const int ambientSlot = 31;
const int froxelGridSlot = 32;
const int froxelsSlot = 33;
const int distanceSlot = 34;
const int gbufferSlot = 35;
const int materialsSlot = 36;
const int lampsSlot = 37;
const int albedoTableSlot = 38;
const int occlusionSlot = 39;
const int fogTableSlot = 40;
const int fogListsSlot = 41;
const int volumeAtlasSlot = 42;
const int lampShadowsSlot = 43;
const int terrainShadowsSlot = 44;
const int airShaftsSlot = 45;
const int lampFogMapsSlot = 46;
const int lampDepthsSlot = 47;
const int lampProfilesSlot = 48;
const int lampClustersSlot = 49;
const int beamTintsSlot = 50;
const int lampTintsSlot = 51;
const int panoramaSlot = 52;
const int classicFogSlot = 53;
const int fogDetailsSlot = 54;
const int filmSlot = 55;
const int layerTilesSlot = 56;

const int maxBeams = 4;
const int maxCascades = 8;

// The distance of a pixel that shows no geometry.
const float skyDistance = 1e30F;

struct BeamData {
    vec3 toLight ZEROED;
    float angularRadius ZEROED;
    vec3 illuminance ZEROED;
    float disc ZEROED;  // 1 if it shows in the sky
    vec4 ambient ZEROED;
    vec4 diffuse ZEROED;
    vec4 specular ZEROED;
};

// A ray is linear in the frustum's corner rays, which are rayCentre +- rayRight +- rayUp.
struct ViewData {
    vec3 rayCentre;
    float pixelSpread;  // radians a pixel; metres if orthographic
    vec3 rayRight;
    float near;
    vec3 rayUp;
    float far;  // where an orthographic view's depth ends
    vec3 sceneCentre;
    float groundY;
    vec2 size;
    vec2 jitter;         // pixels
    vec4 random;         // the same for all pixels; one half in the first frame
    float sampleWeight;  // this sample's share of the running mean
    float textureBias;
    float groundRadius;
    float meshError;  // pixels
    vec4 beamFogGains;
    BeamData beams[maxBeams];
};

// One beam's shadow maps, finest first. Depth spans the whole scene in each.
struct CascadeData {
    vec3 right;
    float depthRange;  // metres
    vec3 up;
    float texel;  // in uv
    vec4 depthPlane;
    vec4 maps[maxCascades];  // uv = (right, up) * x + yz, in layer w; x is 0 where there is none
    // Planes that give the uv and the height, square to the light, in the terrain's swept shadows.
    vec4 sweepU;
    vec4 sweepV;
    vec4 sweepUp;
    float sweepLayer;  // negative if the terrain casts none
    float sweepLength;
    vec2 unused;
};

AIRLIGHT_SHARED_END

#endif
