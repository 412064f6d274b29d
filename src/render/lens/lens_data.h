// The lens, as the GPU reads it.
#ifndef AIRLIGHT_LENS_DATA_H
#define AIRLIGHT_LENS_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

struct LensData {
    float farBlur;  // the radius, in pixels, of the circle of confusion at infinity
    float focus;
    float share;   // of that circle, which the samples have left to be blurred
    float widest;  // pixels
};

AIRLIGHT_SHARED_END

#endif
