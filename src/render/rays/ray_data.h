// Rays, and what they find. Passes write the first and read the second, whatever traces them.
#ifndef AIRLIGHT_RAY_DATA_H
#define AIRLIGHT_RAY_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

struct RayData {
    vec3 origin;  // from the camera
    float far;    // 0 for a ray that is not to be traced, which finds nothing
    vec3 direction;
    float chance;  // from 0 to 1: picks which blended surfaces it passes
};

// Of a ray that looks for the nearest surface. Colours and numbers multiply the material's.
struct HitData {
    vec3 weight;     // what blended surfaces on the way, and this one's coverage, leave of its light, over their odds
    float distance;  // negative for none; only `weight` is then set
    vec3 normal;     // both face the ray
    float roughness;
    vec3 faceNormal;
    float metallic;
    vec3 color;
    int material;   // as the G-buffer numbers them, and the bit below
    vec3 emission;  // or the specular map, if that is all the surface has
    float transmission;
};

// The ray leaves a solid.
const int backFaceBit = 1 << 16;

// How many items a queue holds. The first three dispatch a thread for each.
struct QueueData {
    int groups;
    int one;
    int oneAgain;
    int count;
};

AIRLIGHT_SHARED_END

#endif
