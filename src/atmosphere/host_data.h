// A host's view, as the GPU reads it.
#ifndef AIRLIGHT_HOST_DATA_H
#define AIRLIGHT_HOST_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

struct HostData {
    mat4 axes;  // Airlight's from the host's
    vec4 clipZ;
    vec4 clipW;
    vec4 slicing;  // see airlight_atmosphere.glsl
    ivec2 offset;
    float farDepth;
    float preExposure;
    ivec2 bodies;  // the beams of the sun and the moon, or -1
    vec2 unused;
};

AIRLIGHT_SHARED_END

#endif
