// What the compute rasteriser reads.
#ifndef AIRLIGHT_COMPUTE_RASTER_DATA_H
#define AIRLIGHT_COMPUTE_RASTER_DATA_H

#include "render/geometry/geometry_data.h"

AIRLIGHT_SHARED_BEGIN

// Beside rasterSlot and otherDepthSlot. 1 to 4 are left to each pass.
const int rasterKeysSlot = 5;
const int rasterBandsSlot = 6;
const int rasterCommandsSlot = 7;
const int rasterInstancesSlot = 8;
const int rasterPagesSlot = 10;
const int rasterSurfacesSlot = 11;
const int rasterTexturingSlot = 12;
const int rasterImagesSlot = 13;
const int rasterTargetSlot = 14;

// A triangle's number is its piece's, and then so many bits for its place in that.
const int triangleBits = 13;

// A group of threads takes so many triangles of one piece.
const int trianglesPerRun = 64;

// What a view draws. A surface has a bit for each.
const int opaquePass = 0;
const int blendedPass = 1;
const int shadowPass = 2;

// Device addresses of a piece's page, low word first.
struct RasterPageData {
    ivec2 positions;
    ivec2 attributes;
    ivec2 indices;
};

struct RasterSurfaceData {
    int images[textureCount];  // -1 for none
    int passes;
    int passesWithHoles;
    int culledSide;    // 1 for the front, -1 for the back, or 0
    int winding;       // -1 for clockwise, and else 1
    int hasMipLevels;  // its base colour
};

struct RasterTargetData {
    ivec2 size;
    int runCount;
    int mostBands;
};

AIRLIGHT_SHARED_END

#endif
