// Where things were in the frame before.
#ifndef AIRLIGHT_TEMPORAL_DATA_H
#define AIRLIGHT_TEMPORAL_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

struct MotionData {
    vec4 toScreen[3];  // planes that give the earlier screen's x and y times w, and w, for a point from the earlier
                       // camera
    vec3 eyeShift;     // from the earlier camera to this one
    int firstMoved;    // the id of the first row of the table of moves
};

struct ResolveData {
    vec3 unused;
    float kept;  // the earlier picture's share
};

AIRLIGHT_SHARED_END

#endif
