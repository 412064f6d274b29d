// Specialization constants. lavapipe runs both sides of every branch, so code that a frame does not need must go.
// Each is set, with gpu::constant(), by the pass that knows it, and is 0 wherever that pass's arguments are absent.
#ifndef AIRLIGHT_CONSTANTS_H
#define AIRLIGHT_CONSTANTS_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

// The frame
INT_CONSTANT(kProjection, 0)
INT_CONSTANT(kBodyCount, 1)  // The first beams, which light the air and are dimmed by it.
INT_CONSTANT(kBeamCount, 2)
BOOL_CONSTANT(kAir, 3)
BOOL_CONSTANT(kPanorama, 4)
BOOL_CONSTANT(kGround, 5)
BOOL_CONSTANT(kLayers, 6)
BOOL_CONSTANT(kIndirect, 7)
BOOL_CONSTANT(kProbes, 8)  // Ambient light comes from the radiance cache, and not from the open.
BOOL_CONSTANT(kCoarseSky, 9)
BOOL_CONSTANT(kMarchesPixels, 10)  // Through noise and textures, which otherwise have the froxels' resolution.
BOOL_CONSTANT(kClassic, 11)
BOOL_CONSTANT(kClassicLights, 12)
BOOL_CONSTANT(kHostShadows, 13)  // The shadow maps are laid out by a host engine.
BOOL_CONSTANT(kFogOnly, 14)      // The surfaces show the sky and the haze already.
BOOL_CONSTANT(kWater, 50)
BOOL_CONSTANT(kShadowCatcher, 51)
BOOL_CONSTANT(kSection, 64)

// Clouds
BOOL_CONSTANT(kClouds, 59)
BOOL_CONSTANT(kCloudDome, 60)   // The pass works on the sky round the scene, and not on the picture.
BOOL_CONSTANT(kMoreClouds, 61)  // It adds a layer to those before.

// Lamps
INT_CONSTANT(kLamps, 15)       // 1 if one word has a bit for each, and 2 if there are more.
BOOL_CONSTANT(kMoreLamps, 16)  // The pass only adds another group of them.
BOOL_CONSTANT(kLampShadows, 17)
BOOL_CONSTANT(kProfiles, 18)
BOOL_CONSTANT(kSoftLamps, 19)
BOOL_CONSTANT(kAreaLamps, 52)

// Fog
INT_CONSTANT(kFirstFog, 20)   // Its kind,
INT_CONSTANT(kOtherFogs, 21)  // and all of theirs.
BOOL_CONSTANT(kClassicFog, 22)
BOOL_CONSTANT(kLampGlow, 23)
BOOL_CONSTANT(kAirShafts, 24)
INT_CONSTANT(kExactLampFogs, 25)  // How many fogs after the first dim lamps exactly.
BOOL_CONSTANT(kLampFogMaps, 26)   // The rest are in maps.

// Shadows
BOOL_CONSTANT(kTerrainShadows, 27)
BOOL_CONSTANT(kReversedCascades, 66)  // In a host's maps, nearer may be greater.
BOOL_CONSTANT(kReversedLampMaps, 67)
BOOL_CONSTANT(kTints, 28)       // Blended surfaces cast some.
BOOL_CONSTANT(kTintDepths, 53)  // Their maps hold one more than the optical depth, since solids absorb along their way.

// Surfaces
INT_CONSTANT(kMaterials, 29)  // All their kinds.
INT_CONSTANT(kTextures, 30)   // A bit for each TextureSlot.
BOOL_CONSTANT(kCutout, 31)
BOOL_CONSTANT(kEdges, 32)
INT_CONSTANT(kRasterPass, 65)  // What the compute rasteriser draws.
BOOL_CONSTANT(kFaceless, 33)   // Lines or points are being drawn.
BOOL_CONSTANT(kNaturalTerrain, 34)
BOOL_CONSTANT(kGroundPattern, 54)
INT_CONSTANT(kProjectedMaps, 55)  // The first four TextureSlots of the ground, and then of the terrain.
INT_CONSTANT(kLayerMaps, 56)      // The slots from CoatMap on.
BOOL_CONSTANT(kTransparency, 35)  // The scene has blended surfaces,
BOOL_CONSTANT(kBlendedLayer, 36)  // and this pass works on them.

// Paths
BOOL_CONSTANT(kTraced, 39)       // They have gathered the opaque surfaces' bounced light,
BOOL_CONSTANT(kTracedLamps, 40)  // and that of the lamps which have no shadow maps.
BOOL_CONSTANT(kReflections, 41)
BOOL_CONSTANT(kAreaShadows, 58)
BOOL_CONSTANT(kSharpPaths, 42)
BOOL_CONSTANT(kRefracting, 57)  // They start through their surface.
BOOL_CONSTANT(kLightTree, 43)
BOOL_CONSTANT(kEmitters, 44)
BOOL_CONSTANT(kLowHaze, 45)
BOOL_CONSTANT(kLastLevel, 46)
BOOL_CONSTANT(kDenoises, 49)

// Moving pictures
BOOL_CONSTANT(kHistory, 47)
BOOL_CONSTANT(kMoves, 48)

// Post
INT_CONSTANT(kToneMap, 37)
BOOL_CONSTANT(kEnlarged, 38)
BOOL_CONSTANT(kGraded, 62)
INT_CONSTANT(kLut, 63)  // Its dimensions.

AIRLIGHT_SHARED_END

#endif
