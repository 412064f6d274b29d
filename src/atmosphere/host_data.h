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
    ivec2 bodies;     // the beams of the sun and the moon, or -1
    int cloudsApart;  // 1 if the host has a map of their shadow
    float unused;
    vec4 gridPlanes[3];  // give a point's place in the box of the host's probes, from 0 to 1
};

// One level of a sky cube.
struct SkyCubeData {
    int side;
    float roughness;
    vec2 unused;
};

struct CloudShadowMapData {
    mat4 relativeFromClip;
    ivec2 size;
    int beam;
    int unused;
};

AIRLIGHT_SHARED_END

#endif
