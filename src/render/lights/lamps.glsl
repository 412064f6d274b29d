// glTF's punctual lights, the classic ones of Direct3D's textbooks, IES profiles, and lamps with a size as seen from afar.
#ifndef LAMPS_GLSL
#define LAMPS_GLSL

#include "render/lights/lamp_data.h"
#include "render/shaderlib/pcf.glsl"
#include "render/shaderlib/sampling.glsl"
#include "render/shaderlib/tints.glsl"
#include "render/context/view.glsl"

// One lamp to a row. lavapipe reads an image several times faster than a storage buffer.
layout(binding = lampsSlot) uniform sampler2D lampTable;
layout(binding = lampShadowsSlot) uniform sampler2DArray lampShadows;
layout(binding = lampTintsSlot) uniform sampler2DArray lampTints;
layout(binding = lampProfilesSlot) uniform sampler2DArray lampProfiles;

int lampCount() { return textureSize(lampTable, 0).y; }

vec4 lampTexel(int lamp, int column, bool used, vec4 otherwise) { return used ? texelFetch(lampTable, ivec2(column, lamp), 0) : otherwise; }

PunctualLightData lampNumber(int i) {
    vec4 place = texelFetch(lampTable, ivec2(0, i), 0), light = texelFetch(lampTable, ivec2(1, i), 0);
    vec4 cone = texelFetch(lampTable, ivec2(2, i), 0), side = texelFetch(lampTable, ivec2(3, i), 0);
    vec4 map = texelFetch(lampTable, ivec2(4, i), 0), falloff = lampTexel(i, 5, kClassicLights, vec4(0, 0, 0, 2));
    vec4 profile = lampTexel(i, 9, kProfiles, vec4(0)), width = lampTexel(i, 11, kAreaLamps, vec4(0)), height = lampTexel(i, 12, kAreaLamps, vec4(0));
    return PunctualLightData(place.xyz, place.w, light.xyz, light.w, cone.xyz, cone.w, side.xyz, side.w, map.x, map.y, map.z, float(i),
                    falloff.xyz, falloff.w, lampTexel(i, 6, kClassicLights, vec4(0)), lampTexel(i, 7, kClassicLights, vec4(1)),
                    lampTexel(i, 8, kClassicLights, vec4(1)), profile.xyz, profile.w, lampTexel(i, 10, kProfiles, vec4(0)),
                             width.xyz, width.w, height.xyz, height.w);
}

bool hasArea(PunctualLightData lamp) { return kAreaLamps && lamp.shape > 0.0; }

// A lamp with a size, as one point of it that stands for `share` of its width. The unit square spreads evenly.
PunctualLightData partOf(PunctualLightData lamp, vec2 u, float share) {
    vec2 place = lamp.shape == discShape ? inDisc(u) : 2.0 * u - 1.0;
    if (hasArea(lamp)) {
        lamp.position += place.x * lamp.halfWidth + place.y * lamp.halfHeight;
        lamp.radius *= share;
    }
    return lamp;
}

// To its shining side.
float distanceToLamp(PunctualLightData lamp, Ray ray) {
    vec3 offset = ray.origin - lamp.position, axis = normalize(lamp.halfHeight);
    vec3 start = offset - axis * dot(offset, axis), across = ray.direction - axis * dot(ray.direction, axis);
    float rate = dot(across, across) + 1e-20, middle = -dot(start, across) / rate;
    float inside = dot(lamp.halfWidth, lamp.halfWidth) - square(length(start + middle * across)), approach = dot(ray.direction, lamp.coneAxis);
    float t = lamp.shape == tubeShape ? (inside > 0.0 ? middle - sqrt(inside / rate) : -1.0) : (approach > 1e-9 ? -dot(offset, lamp.coneAxis) / approach : -1.0);
    vec2 place = abs((offset + t * ray.direction) * mat2x3(lamp.halfWidth / dot(lamp.halfWidth, lamp.halfWidth), axis / length(lamp.halfHeight)));
    float reach = lamp.shape == tubeShape ? place.y : (lamp.shape == discShape ? length(place) : max(place.x, place.y));
    return hasArea(lamp) && t > 0.0 && reach <= 1.0 ? t : skyDistance;
}

// The way that the map faces which holds a point at `offset` from the lamp.
vec3 mapAxisOf(PunctualLightData lamp, vec3 offset) {
    vec3 size = abs(offset);
    vec3 axis = size.x >= max(size.y, size.z) ? vec3(1, 0, 0) : (size.y >= size.z ? vec3(0, 1, 0) : vec3(0, 0, 1));
    return lamp.shadowRight == vec3(0) ? (dot(axis, offset) < 0.0 ? -axis : axis) : -normalize(lamp.coneAxis);
}

// uv, layer and depth in the maps of lamp_maps.h.
vec4 lampMapPlace(PunctualLightData lamp, vec3 p) {
    vec3 offset = p - lamp.position, forward = mapAxisOf(lamp, offset);
    bool cube = lamp.shadowRight == vec3(0);
    vec3 right = cube ? abs(forward.zxy) : lamp.shadowRight;
    float face = cube ? dot(abs(forward), vec3(0, 1, 2)) - 3.0 * smallest(forward) : 0.0;
    float inverseDepth = 1.0 / max(dot(offset, forward), 1e-10);
    vec2 across = vec2(dot(offset, right), dot(offset, cross(forward, right))) * inverseDepth * lamp.shadowZoom;
    return vec4(0.5 + 0.5 * across, lamp.shadowLayer + face, 1.0 - lamp.shadowNear * inverseDepth - 2e-7);
}

vec4 hostMapPlace(PunctualLightData lamp, vec3 p) {
    vec3 forward = mapAxisOf(lamp, p - lamp.position);
    int face = lamp.shadowRight == vec3(0) ? int(dot(abs(forward), vec3(0, 1, 2)) - 3.0 * smallest(forward)) : 0;
    ivec2 first = ivec2(lampColumns + hostFaceColumns * face, lamp.row);
    vec4 clip;
    [[unroll]] for (int i = 0; i < 4; ++i) clip[i] = dot(texelFetch(lampTable, first + ivec2(i, 0), 0), vec4(p, 1));
    vec3 at = clip.xyz / max(clip.w, 1e-10);
    return vec4(at.xy, texelFetch(lampTable, first + ivec2(4, 0), 0).x, saturate(at.z));
}

vec3 lampVisibility(PunctualLightData lamp, vec3 p) {
    if (!kLampShadows) return vec3(1);
    vec4 place = kHostShadows ? hostMapPlace(lamp, p) : lampMapPlace(lamp, p);
    return lamp.shadowLayer >= 0.0 ? shareLit(lampShadows, place, kReversedLampMaps) * (kTints ? tintAt(lampTints, place) : vec3(1)) : vec3(1);
}

// `ramp` is the cone before it is clamped and raised to its power.
vec4 coneOf(PunctualLightData lamp, vec4 ramp) {
    vec4 cone = clamp(ramp, 0.0, 1.0);
    return kClassicLights ? pow(max(cone, 1e-30), vec4(lamp.conePower)) * sign(cone) : (hasArea(lamp) ? cone : cone * cone);
}

// What multiplies the inverse square, at squared distances.
vec4 falloffOf(PunctualLightData lamp, vec4 squared) {
    vec4 inRange = squared * max(lamp.inverseRangeSquared, 0.0);
    if (!kClassicLights || lamp.attenuation == vec3(0)) return max(1.0 - inRange * inRange, 0.0);
    return step(inRange, vec4(1)) * squared / (lamp.attenuation.x + lamp.attenuation.y * sqrt(squared) + lamp.attenuation.z * squared);
}

// Horizontal angles run anticlockwise, as seen along the nadir.
float profileOf(PunctualLightData lamp, vec3 outward) {
    if (kAreaLamps && lamp.shape == tubeShape) return length(cross(normalize(outward + 1e-20), normalize(lamp.halfHeight)));
    if (!kProfiles || lamp.nadir == vec3(0)) return 1.0;
    vec3 local = outward * mat3(lamp.firstPlane.xyz, cross(lamp.firstPlane.xyz, lamp.nadir), lamp.nadir);
    vec2 angles = vec2(atan(length(local.xy), local.z + 1e-20) / pi, fract(atan(local.y, local.x + 1e-20) / (2.0 * pi)));
    return textureLod(lampProfiles, vec3(tableUv(angles, vec2(textureSize(lampProfiles, 0).xy)), lamp.profileLayer), 0.0).r;
}

vec3 offsetTo(PunctualLightData lamp, vec3 p) { return lamp.inverseRangeSquared < 0.0 ? lamp.position : lamp.position - p; }

struct Incoming {
    vec3 toLight;
    vec3 illuminance;  // on a facing surface
    vec3 ambient;
    float angularRadius;
    float distance;
};

Incoming lampAt(PunctualLightData lamp, vec3 p) {
    vec3 offset = offsetTo(lamp, p);
    float distanceSquared = max(dot(offset, offset), 1e-12), outsideBulb = hasArea(lamp) ? distanceSquared + square(lamp.radius) : max(distanceSquared, square(lamp.radius));
    float inverseDistance = inversesqrt(distanceSquared);
    vec3 toLight = offset * inverseDistance;
    vec3 intensity = lamp.intensity * (coneOf(lamp, vec4(dot(lamp.coneAxis, toLight) + lamp.coneOffset)).x * profileOf(lamp, -toLight));
    return Incoming(toLight, intensity * (falloffOf(lamp, vec4(outsideBulb)).x / outsideBulb),
                    intensity * lamp.ambient.rgb * step(distanceSquared * lamp.inverseRangeSquared, 1.0),
                    min(lamp.radius * inverseDistance, 1.0), lamp.inverseRangeSquared < 0.0 ? skyDistance : distanceSquared * inverseDistance);
}

struct AngleSample {
    float t, overDensity;
};

// A point of a segment, drawn evenly by its angle at a lamp (Kulla and Fajardo 2012).
AngleSample atEvenAngle(Ray ray, float end, PunctualLightData lamp, float u) {
    float nearest = dot(lamp.position - ray.origin, ray.direction);
    float h = max(distance(lamp.position, pointOn(ray, nearest)), lamp.radius + 1e-4);
    vec2 angles = atan((vec2(0, min(end, 1e6)) - nearest) / h);
    float t = max(nearest + h * tan(mix(angles.x, angles.y, u)), 0.0);
    return AngleSample(t, (angles.y - angles.x) * (h * h + square(t - nearest)) / h);
}

#endif
