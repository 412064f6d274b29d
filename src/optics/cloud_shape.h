// The density of a layer of clouds, which C++ and GLSL both compile. Positions are from the shape's origin.
//
// A map of the plan says how tall the cloud is over each place, and a profile gives it a dome and a base. Billows
// then push that surface in and out. The result, its depth, is positive inside and grows about evenly with distance.
#ifndef AIRLIGHT_CLOUD_SHAPE_H
#define AIRLIGHT_CLOUD_SHAPE_H

#include "optics/planet.h"

AIRLIGHT_SHARED_BEGIN

const int cloudPlanSide = 256;
const int cloudPlanCount = 3;
const int cloudBillowSide = 64;
const int cloudPlansSlot = 10;
const int cloudBillowsSlot = 11;

// The second look at the billows is this much finer than the first.
const float cloudFineScale = 7.0F;

struct CloudShape {
    vec4 planU ZEROED;  // from x, z and 1; then how far the waves warp it
    vec4 planV ZEROED;
    // Four long waves warp the plan, so that it never repeats. Four shorter ones make clouds grow and fade.
    vec4 warpX ZEROED;
    vec4 warpZ ZEROED;
    vec4 warpPhase ZEROED;
    vec4 pulseX ZEROED;
    vec4 pulseZ ZEROED;
    vec4 pulsePhase ZEROED;
    vec4 billowU ZEROED;  // from x, height, z and 1
    vec4 billowV ZEROED;
    vec4 billowW ZEROED;
    vec4 lobeWeights ZEROED;  // of the phase function, whose lobes are Henyey-Greenstein's
    vec4 lobes ZEROED;

    float base ZEROED;
    float thickness ZEROED;
    float curvature ZEROED;  // one over the planet's radius
    float originY ZEROED;

    vec2 centre ZEROED;
    float reach ZEROED;
    float plan ZEROED;  // which of the maps

    float threshold ZEROED;
    float gain ZEROED;
    float pulse ZEROED;
    float tallest ZEROED;

    float waist ZEROED;     // the share of the thickness at which a cloud is widest
    float undercut ZEROED;  // 1 rounds its underside as its top, and 0 leaves it flat
    float billows ZEROED;
    float fraying ZEROED;  // how much softer the underside is

    float softness ZEROED;  // the depth at which the density is full
    float fill ZEROED;      // the least density
    float extinction ZEROED;
    float fineBillows ZEROED;

    vec2 slopes ZEROED;  // of the depth without billows: level and vertical, per metre, as it usually is
    float width ZEROED;
    float reflectance ZEROED;
};

#ifdef __cplusplus

/// Both repeat, and have a mean of 0 and a variance of 1.
float cloudPlanAt(vec2 uv, float plan);
float cloudBillowAt(vec3 uvw);
#else
layout(binding = cloudPlansSlot) uniform sampler2DArray cloudPlans;
layout(binding = cloudBillowsSlot) uniform sampler3D cloudBillows;

float cloudPlanAt(vec2 uv, float plan) { return textureLod(cloudPlans, vec3(uv, plan), 0.0).r; }
float cloudBillowAt(vec3 uvw) { return textureLod(cloudBillows, uvw, 0.0).r; }
#endif

// Nearly cosines.
SHARED_FUNCTION vec4 cloudWaves(vec4 turns) {
    const vec4 t = abs(2.0F * fract(turns) - 1.0F);
    return t * t * (6.0F - 4.0F * t) - 1.0F;
}

SHARED_FUNCTION float cloudPlanValue(IN(CloudShape) shape, vec3 p) {
    const vec4 warp = cloudWaves(shape.warpX * p.x + shape.warpZ * p.z + shape.warpPhase);
    const vec4 pulse = cloudWaves(shape.pulseX * p.x + shape.pulseZ * p.z + shape.pulsePhase);
    const vec2 uv = vec2(dot(shape.planU, vec4(p.x, p.z, 1.0F, warp.x + warp.y)),
                         dot(shape.planV, vec4(p.x, p.z, 1.0F, warp.z + warp.w)));
    return cloudPlanAt(uv, shape.plan) + (shape.pulse * ((pulse.x * pulse.y) + (pulse.z * pulse.w)));
}

// 0 up to nine tenths of the layer's reach, and 1 at its edge.
SHARED_FUNCTION float cloudFade(IN(CloudShape) shape, vec3 p) {
    return clamp((10.0F * length(vec2(p.x, p.z) - shape.centre) / shape.reach) - 9.0F, 0.0F, 1.0F);
}

// The depth at the waist.
SHARED_FUNCTION float cloudStature(IN(CloudShape) shape, float planValue, float fade) {
    const float rise = (planValue - shape.threshold) * shape.gain;
    const float above = max(rise, 0.0F);
    return (shape.tallest * rise / sqrt(1.0F + (above * above))) - (2.0F * fade);
}

// `level` runs from 0 at the base to 1 at the top.
SHARED_FUNCTION float cloudProfile(IN(CloudShape) shape, float level) {
    const float above = max(level - shape.waist, 0.0F) / (1.0F - shape.waist);
    const float below = max(1.0F - (level / shape.waist), 0.0F);
    return (0.5F * above * (1.0F + above)) + (shape.undercut * below * below);
}

SHARED_FUNCTION vec3 cloudBillowPlace(IN(CloudShape) shape, vec3 p, float height) {
    const vec4 at = vec4(p.x, height, p.z, 1.0F);
    return vec3(dot(shape.billowU, at), dot(shape.billowV, at), dot(shape.billowW, at));
}

SHARED_FUNCTION float cloudFineBillowAt(IN(CloudShape) shape, vec3 place) {
    return shape.fineBillows * cloudBillowAt(cloudFineScale * vec3(place.z, place.x, place.y));
}

// Droplets form gradually as air rises through the base.
SHARED_FUNCTION float frayed(IN(CloudShape) shape, float depth, float level) {
    const float low = max(1.0F - (4.0F * level), 0.0F);
    return depth > 0.0F ? depth / (1.0F + (shape.fraying * low * low)) : depth;
}

// From 0 to 1.
SHARED_FUNCTION float cloudDensity(IN(CloudShape) shape, float depth, float fade) {
    return max(clamp(depth / shape.softness, 0.0F, 1.0F), shape.fill * (1.0F - fade));
}

AIRLIGHT_SHARED_END

#endif
