// Lamps as the GPU reads them.
#ifndef AIRLIGHT_LAMP_DATA_H
#define AIRLIGHT_LAMP_DATA_H

#include "render/medium/shared.h"

AIRLIGHT_SHARED_BEGIN

struct LampData {
    vec3 position;
    float inverseRangeSquared;  // negative for parallel light, whose position is the direction to it
    vec3 intensity;
    float radius;
    vec3 coneAxis;  // the cone is saturate(dot(coneAxis, toLight) + coneOffset), squared
    float coneOffset;
};

AIRLIGHT_SHARED_END

#endif
