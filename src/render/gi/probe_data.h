// The cache of bounced light, as the GPU reads it. cache/radiance_cache.h says what it is.
#ifndef AIRLIGHT_PROBE_DATA_H
#define AIRLIGHT_PROBE_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

// Item n of any table is at (n % tableWidth, n / tableWidth). Its fields are layers.
const int tableWidth = 256;

const int harmonicCount = 9;
const int linksPerSurfel = 8;
const int mostMixed = 8;  // probes, to make one

// A link is two words: 20 bits of target and 12 of the direction in which it arrives there, then 7, 7 and 6 bits of
// weight and 12 of the direction in which it leaves.
const int indexBits = 20;
const int directionSteps = 64;

// A corner is four words: its probe with these flags and its cell's depth above them, then three planes.
const int buriedFlag = 1 << indexBits;
const int rimFlag = 2 << indexBits;
const int depthShift = indexBits + 2;

// The first surfels are the sky, in blocks of 2x2 texels of the surround. The next is black.
const ivec2 skySurfels = ivec2(32, 16);
const int blackSurfel = 32 * 16;

// Layers of the surfels' table.
const int surfelPlace = 0;     // position and width
const int surfelNormal = 1;    // 0 in fog; anisotropy
const int surfelAlbedo = 2;    // and 1 if it has no links, and takes the light of the open
const int surfelEmission = 3;  // with what it reflects of other emitters
const int surfelGloss = 4;     // the part of its albedo that is a lobe, and that lobe's anisotropy
const int surfelMiddle = 5;    // of the fog that it stands for
const int surfelFields = 6;

// Each cell of a grid over the picture checks the fog's light at this many points. Their layers are place and weight,
// the view's direction and the anisotropy, and the emitters' light.
const int fogPoints = 8;
const int fogPointFields = 3;

struct CacheData {
    vec3 corner ZEROED;  // of the tree's root, and the origin of the surfels
    float side ZEROED;
};

// Surfaces find their bounced light at one pixel of each block. Over the samples, each pixel takes its turn.
struct BlockData {
    ivec2 pick ZEROED;
    int side ZEROED;
    int sun ZEROED;  // the beam toward which the blocks have sent shadow rays
};

AIRLIGHT_SHARED_END

#endif
