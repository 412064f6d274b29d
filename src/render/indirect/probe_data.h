// The web of bounced light, as the GPU reads it. web/web.h says what it is.
#ifndef AIRLIGHT_PROBE_DATA_H
#define AIRLIGHT_PROBE_DATA_H

#include "render/medium/shared.h"

AIRLIGHT_SHARED_BEGIN

// Item n of any table is at (n % tableWidth, n / tableWidth). Its fields are layers.
const int tableWidth = 256;

const int harmonicCount = 9;
const int linksPerSite = 8;

// A link is two words: 20 bits of target and 12 of the direction in which it arrives there, then 7, 7 and 6 bits of
// weight and 12 of the direction in which it leaves.
const int indexBits = 20;
const int directionSteps = 64;

// A corner is four words: its probe with these flags and its cell's depth above them, then three planes.
const int buriedFlag = 1 << indexBits;
const int rimFlag = 2 << indexBits;
const int depthShift = indexBits + 2;

// The first sites are the sky, in blocks of 2x2 texels of the surround. The next is black.
const ivec2 skySites = ivec2(32, 16);
const int blackSite = 32 * 16;

// Layers of the sites' table.
const int sitePlace = 0;     // position and width
const int siteNormal = 1;    // 0 in fog; anisotropy
const int siteAlbedo = 2;    // and 1 if it has no links, and takes the light of the open
const int siteEmission = 3;  // with what it reflects of other emitters
const int siteFields = 4;

// Surfaces look up their probes at every so many pixels.
const int gatherStride = 4;

struct WebData {
    vec3 corner;  // of the tree's root, and the origin of the sites
    float side;
};

AIRLIGHT_SHARED_END

#endif
