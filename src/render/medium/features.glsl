// The GLSL side of features.h.
#ifndef FEATURES_GLSL
#define FEATURES_GLSL

layout(constant_id = 0) const int kProjection = 0;
layout(constant_id = 1) const bool kAir = false;
layout(constant_id = 2) const int kBodyCount = 0;
layout(constant_id = 3) const int kBeamCount = 0;
layout(constant_id = 4) const int kFirstFog = 0;
layout(constant_id = 5) const bool kClassicFog = false;
layout(constant_id = 6) const int kLamps = 0;
layout(constant_id = 7) const bool kLayers = false;
layout(constant_id = 8) const bool kGround = false;
layout(constant_id = 9) const int kMaterials = 0;
layout(constant_id = 10) const bool kIndirect = false;
layout(constant_id = 11) const int kTextures = 0;
layout(constant_id = 12) const bool kCutout = false;
layout(constant_id = 13) const int kOtherFogs = 0;
layout(constant_id = 14) const bool kEdges = false;
layout(constant_id = 15) const bool kLampShadows = false;
layout(constant_id = 16) const bool kLampGlow = false;
layout(constant_id = 17) const bool kTerrainShadows = false;
layout(constant_id = 18) const bool kNaturalTerrain = false;
layout(constant_id = 19) const bool kAirShafts = false;
layout(constant_id = 20) const bool kMarchesPixels = false;
layout(constant_id = 21) const int kExactLampFogs = 0;
layout(constant_id = 22) const bool kLampFogMaps = false;
layout(constant_id = 23) const bool kDraft = false;
layout(constant_id = 24) const bool kClassicLights = false;
layout(constant_id = 25) const bool kProfiles = false;
layout(constant_id = 26) const bool kSoftLamps = false;
layout(constant_id = 27) const bool kFilm = false;
layout(constant_id = 28) const bool kTints = false;
layout(constant_id = 29) const bool kBlendedLayer = false;
layout(constant_id = 30) const bool kPanorama = false;
layout(constant_id = 31) const bool kClassic = false;
layout(constant_id = 32) const bool kFaceless = false;
layout(constant_id = 33) const bool kProbes = false;
layout(constant_id = 34) const bool kHostShadows = false;
layout(constant_id = 35) const bool kFogOnly = false;

// Loops whose index is a constant in the usual case of one turn. lavapipe reads a uniform at a constant index once,
// and at a loop's index once for each lane.
#define FOR_EACH(index, count, single) \
    for (int turn##index = 0, index = 0; turn##index < (count); ++turn##index, index = (single) ? 0 : turn##index)
#define FOR_EACH_BEAM(beam) FOR_EACH(beam, kBeamCount, kBeamCount == 1)
#define FOR_EACH_BODY(body) FOR_EACH(body, kBodyCount, kBodyCount == 1)

// A long term is not unrolled, and lavapipe works out a loop's body once more if the test is at its top.
#define ADD_OVER_BEAMS(sum, beam, term) \
    if (kBeamCount > 0) { int turn = 0; do { int beam = kBeamCount == 1 ? 0 : turn; sum += term; } while (++turn < kBeamCount); }

#define ORTHOGRAPHIC (kProjection == 1)
#define EQUIRECT (kProjection == 2)

#endif
