#define AIRLIGHT_SET 0
#define AIRLIGHT_BINDING 0
#include "airlight_atmosphere.glsl"

layout(binding = 2) uniform sampler2DArrayShadow shadowMaps;
layout(binding = 3) uniform sampler2D picture;
layout(binding = 4) uniform Frame {
    mat4 shadowFromWorld[4];  // three cascades, and the lamp
    vec4 eye;                 // w is the pre-exposure
    vec4 lampPosition;        // w is the cosine of the outer angle
    vec4 lampDirection;       // w is that of the inner one
    vec4 lampCandela;
    vec2 size;
} frame;

layout(push_constant) uniform Draw {
    mat4 clipFromWorld;
    vec4 place;  // a box's centre, or a line's ends
    vec4 size;
    vec4 color;
} draw;
