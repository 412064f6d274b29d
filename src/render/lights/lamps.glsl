// glTF's punctual lights.
#ifndef LAMPS_GLSL
#define LAMPS_GLSL

#include "render/lights/lamp_data.h"
#include "render/medium/view.glsl"

// One lamp to a row. lavapipe reads an image several times faster than a storage buffer.
layout(binding = lampsSlot) uniform sampler2D lampTable;

int lampCount() { return textureSize(lampTable, 0).y; }

LampData lampNumber(int i) {
    vec4 place = texelFetch(lampTable, ivec2(0, i), 0), light = texelFetch(lampTable, ivec2(1, i), 0);
    vec4 cone = texelFetch(lampTable, ivec2(2, i), 0);
    return LampData(place.xyz, place.w, light.xyz, light.w, cone.xyz, cone.w);
}

struct Incoming {
    vec3 toLight;
    vec3 illuminance;  // on a facing surface
    float angularRadius;
};

Incoming lampAt(LampData lamp, vec3 p) {
    vec3 offset = lamp.inverseRangeSquared < 0.0 ? lamp.position : lamp.position - p;
    float distanceSquared = max(dot(offset, offset), 1e-12);
    float inverseDistance = inversesqrt(distanceSquared);
    vec3 toLight = offset * inverseDistance;
    float window = saturate(1.0 - square(distanceSquared * max(lamp.inverseRangeSquared, 0.0)));
    float cone = square(saturate(dot(lamp.coneAxis, toLight) + lamp.coneOffset));
    float falloff = window * cone / max(distanceSquared, square(lamp.radius));
    return Incoming(toLight, lamp.intensity * falloff, min(lamp.radius * inverseDistance, 1.0));
}

#endif
