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
    vec3 shadowRight;  // of a spot's one map; 0 for a cube of six
    float fogGain;
    float shadowLayer;  // negative if it casts none
    float shadowZoom;   // one over the tangent of a map's half-angle
    float shadowNear;
    float unused;
};

AIRLIGHT_SHARED_END

#endif
