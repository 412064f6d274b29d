// What every pass knows about the frame. Positions on the GPU are relative to the camera.
#ifndef AIRLIGHT_FRAME_DATA_H
#define AIRLIGHT_FRAME_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

// Slots below 16 are each pass's own. Those that several passes share are listed here, but for the
// materials' 34 and 36, and the denoiser's 63.
//
// Add no uniform block to the first five, and keep their order. When lavapipe 22.3 compiles a branch that depends on
// a pass's fourth block, or on one past its seventh, it corrupts memory. Nothing branches on the sky's light.
const int viewSlot = 16;
const int airSlot = 17;
const int fogsSlot = 18;
const int skyLightSlot = 19;
const int cascadesSlot = 20;
const int shadowMapSlot = 21;
const int airDepthSlot = 23;
const int multipleScatteringSlot = 24;
const int planetIrradianceSlot = 25;
const int skyViewSlot = 26;
const int aerialLightSlot = 27;
const int aerialDepthSlot = 28;
const int skyReflectionSlot = 29;
const int ambientSlot = 30;
const int froxelsSlot = 31;
const int distanceSlot = 32;
const int gbufferSlot = 33;
const int lampsSlot = 35;
const int occlusionSlot = 37;
const int fogTableSlot = 38;
const int fogListsSlot = 39;
const int volumeAtlasSlot = 40;
const int lampShadowsSlot = 41;
const int terrainShadowsSlot = 42;
const int airShaftsSlot = 43;
const int lampFogMapsSlot = 44;
const int lampProfilesSlot = 46;
const int lampClustersSlot = 47;
const int beamTintsSlot = 48;
const int lampTintsSlot = 49;
const int panoramaSlot = 50;
const int fogDetailsSlot = 51;
const int transparencySlot = 52;
const int layerTilesSlot = 53;
const int cacheSlot = 54;
const int cellsSlot = 55;
const int probesSlot = 56;
const int lookupsSlot = 57;
const int instanceIdsSlot = 58;
const int motionSlot = 59;
const int blocksSlot = 60;
const int reflectionsSlot = 61;
const int reflectionBlocksSlot = 62;
const int layerTexelsSlot = 64;
const int areaShadowsSlot = 65;
const int areaShadowBlocksSlot = 66;
const int waterSlot = 67;
const int weatheringSlot = 68;
const int weatheringTextureSlot = 69;
const int firstProjectedSlot = 70;  // and the seven after it
const int cloudShadowsSlot = 78;
const int cloudAmbientSlot = 79;
const int cloudDomeSlot = 80;

const int maxBeams = 4;
const int maxCascades = 8;

// The distance of a pixel that shows no geometry.
const float skyDistance = 1e30F;

struct DirectionalLightData {
    vec3 toLight ZEROED;
    float angularRadius ZEROED;
    vec3 illuminance ZEROED;
    float disc ZEROED;  // 1 if it shows in the sky
    vec4 ambient ZEROED;
    vec4 diffuse ZEROED;
    vec4 specular ZEROED;
};

// A ray is linear in the frustum's corner rays, which are rayCentre + rayShift +- rayRight +- rayUp.
UNIFORM_BLOCK(ViewData, viewSlot) {
    FIRST_UNIFORM vec3 rayCentre;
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
    vec3 rayShift;
    float skyGlow;      // cd/m2 beyond the air, for the camera alone
    vec4 panoramaPart;  // the middle and the half size of what is shown of a panorama, in radians
    vec2 columnShift;   // of the froxels, when they were last lit
    float waterY;
    float cloudBlockSide;  // pixels that share a ray through the clouds
    vec2 cloudRay;         // its place in its block, in pixels
    float sectionY;
    float unused;
    vec4 beamFogGains;
    vec4 beamShadows;  // 1 for each that casts them
    vec4 beamHeights;  // toLight.y again, for what a turn about the vertical leaves as it is
    DirectionalLightData beams[maxBeams];
}
BLOCK_INSTANCE(view);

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
    vec4 hostPlanes[3 * maxCascades];  // give a host's u, v and depth. Of `maps`, only the layer is then used.
    vec4 hostRegions[maxCascades];     // low and high uv
};

AIRLIGHT_SHARED_END

#endif
