// Lamps as the GPU reads them.
#ifndef AIRLIGHT_LAMP_DATA_H
#define AIRLIGHT_LAMP_DATA_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

struct PunctualLightData {
    vec3 position ZEROED;
    float inverseRangeSquared ZEROED;  // negative for parallel light, whose position is the direction to it
    vec3 intensity ZEROED;
    float radius ZEROED;
    vec3 coneAxis ZEROED;  // the cone is saturate(dot(coneAxis, toLight) + coneOffset), to the conePower
    float coneOffset ZEROED;
    vec3 shadowRight ZEROED;  // of a spot's one map; 0 for a cube of six
    float fogGain ZEROED;
    float shadowLayer ZEROED;  // or one of the two below
    float shadowZoom ZEROED;   // one over the tangent of a map's half-angle
    float shadowNear ZEROED;
    float row ZEROED;         // set by the shader
    vec3 attenuation ZEROED;  // 0 for the inverse square
    float conePower ZEROED;
    vec4 ambient ZEROED;
    vec4 diffuse ZEROED;
    vec4 specular ZEROED;
    vec3 nadir ZEROED;  // 0 without a profile
    float profileLayer ZEROED;
    vec4 firstPlane ZEROED;  // toward the profile's horizontal angle of 0
    vec3 halfWidth ZEROED;   // or a tube's radius
    float shape ZEROED;      // one of the three below, or 0
    vec3 halfHeight ZEROED;
    float area ZEROED;  // of its outline, seen square on
};

const float rectShape = 1.0F, discShape = 2.0F, tubeShape = 3.0F;

// A lamp that casts none, and one that should but has no map.
const float noShadows = -1.0F;
const float tracedShadows = -2.0F;

// A row of the table may go on with six of these, in the order of a cube's faces.
struct HostFaceData {
    mat4 planes ZEROED;  // give u, v and depth times w, and w
    vec4 layer ZEROED;
};

const int lampsPerWord = 32;
const int lampColumns = 13, hostFaceColumns = 5;

AIRLIGHT_SHARED_END

#endif
