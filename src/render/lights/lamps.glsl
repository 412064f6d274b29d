// glTF's punctual lights.
#ifndef LAMPS_GLSL
#define LAMPS_GLSL

#include "render/lights/lamp_data.h"
#include "render/medium/view.glsl"

// One lamp to a row. lavapipe reads an image several times faster than a storage buffer.
layout(binding = lampsSlot) uniform sampler2D lampTable;
layout(binding = lampShadowsSlot) uniform sampler2DArrayShadow lampShadows;

int lampCount() { return textureSize(lampTable, 0).y; }

LampData lampNumber(int i) {
    vec4 place = texelFetch(lampTable, ivec2(0, i), 0), light = texelFetch(lampTable, ivec2(1, i), 0);
    vec4 cone = texelFetch(lampTable, ivec2(2, i), 0), side = texelFetch(lampTable, ivec2(3, i), 0);
    vec4 map = texelFetch(lampTable, ivec2(4, i), 0);
    return LampData(place.xyz, place.w, light.xyz, light.w, cone.xyz, cone.w, side.xyz, side.w, map.x, map.y, map.z, 0.0);
}

// uv, layer and depth in the maps of lamp_maps.h.
vec4 lampMapPlace(LampData lamp, vec3 p) {
    vec3 offset = p - lamp.position, size = abs(offset);
    vec3 axis = size.x >= max(size.y, size.z) ? vec3(1, 0, 0) : (size.y >= size.z ? vec3(0, 1, 0) : vec3(0, 0, 1));
    bool cube = lamp.shadowRight == vec3(0), behind = dot(axis, offset) < 0.0;
    vec3 forward = cube ? (behind ? -axis : axis) : -normalize(lamp.coneAxis);
    vec3 right = cube ? axis.zxy : lamp.shadowRight;
    float face = cube ? dot(axis, vec3(0, 1, 2)) + (behind ? 3.0 : 0.0) : 0.0;
    float inverseDepth = 1.0 / max(dot(offset, forward), 1e-10);
    vec2 across = vec2(dot(offset, right), dot(offset, cross(forward, right))) * inverseDepth * lamp.shadowZoom;
    return vec4(0.5 + 0.5 * across, lamp.shadowLayer + face, 1.0 - lamp.shadowNear * inverseDepth - 2e-7);
}

float lampVisibility(LampData lamp, vec3 p) {
    return kLampShadows && lamp.shadowLayer >= 0.0 ? texture(lampShadows, lampMapPlace(lamp, p)) : 1.0;
}

// False only if all of a sphere lies outside the lamp's cone or range.
bool mayReach(LampData lamp, vec3 centre, float radius) {
    vec3 offset = lamp.position - centre;
    float distance = length(offset), gap = max(distance - radius, 0.0);
    float cone = dot(lamp.coneAxis, offset) + lamp.coneOffset * distance + 2.0 * length(lamp.coneAxis) * radius;
    return gap == 0.0 || (cone > 0.0 && gap * gap * lamp.inverseRangeSquared < 1.0);
}

struct Incoming {
    vec3 toLight;
    vec3 illuminance;  // on a facing surface
    float angularRadius;
    float distance;
};

Incoming lampAt(LampData lamp, vec3 p) {
    vec3 offset = lamp.inverseRangeSquared < 0.0 ? lamp.position : lamp.position - p;
    float distanceSquared = max(dot(offset, offset), 1e-12);
    float inverseDistance = inversesqrt(distanceSquared);
    vec3 toLight = offset * inverseDistance;
    float window = saturate(1.0 - square(distanceSquared * max(lamp.inverseRangeSquared, 0.0)));
    float cone = square(saturate(dot(lamp.coneAxis, toLight) + lamp.coneOffset));
    float falloff = window * cone / max(distanceSquared, square(lamp.radius));
    return Incoming(toLight, lamp.intensity * falloff, min(lamp.radius * inverseDistance, 1.0),
                    lamp.inverseRangeSquared < 0.0 ? skyDistance : distanceSquared * inverseDistance);
}

#endif
