// One sweep of a height field, as the GPU reads it.
#ifndef AIRLIGHT_SWEEP_DATA_H
#define AIRLIGHT_SWEEP_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

// Each takes the sweep's uv, less one half.
struct SweepData {
    vec2 fieldPerU;  // gives the height field's uv, less one half
    vec2 fieldPerV;
    float upPerU;  // gives metres square to the light
    float upPerHeight;
    int layer;
    float unused;
};

AIRLIGHT_SHARED_END

#endif
