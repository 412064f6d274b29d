// Optical depths through a layer of clouds, from a few looks at it. C++ and GLSL both compile it.
#ifndef AIRLIGHT_CLOUD_PROBES_H
#define AIRLIGHT_CLOUD_PROBES_H

#include "optics/cloud_features.h"
#include "optics/cloud_shape.h"

AIRLIGHT_SHARED_BEGIN

// Where a ray is under a height, from x to y. If it never is, both are its nearest approach.
SHARED_FUNCTION vec2 spanUnder(IN(CloudShape) shape, vec3 p, vec3 direction, float height) {
    const float curvature = shape.curvature;
    const float rise = dot(direction, vec3(0.0F, 1.0F + (curvature * shape.originY), 0.0F) + curvature * p);
    const float over = shellOf(p, shape.originY, curvature) - (height * (2.0F + (curvature * height)));
    const float discriminant = (rise * rise) - (curvature * over);
    const float root = sqrt(max(discriminant, 1e-20F));
    const float stable = rise < 0.0F ? root - rise : -rise - root;
    const vec2 ends = vec2(stable / curvature, over / stable);
    return discriminant > 0.0F ? vec2(min(ends.x, ends.y), max(ends.x, ends.y)) : vec2(-rise / curvature);
}

// From a point within the layer.
SHARED_FUNCTION float distanceOutOfLayer(IN(CloudShape) shape, vec3 p, vec3 direction) {
    const vec2 under = spanUnder(shape, p, direction, shape.base);
    const float top = spanUnder(shape, p, direction, shape.base + shape.thickness).y;
    return max(under.y > under.x && under.x + under.y > 0.0F ? under.x : top, 0.0F);
}

// The mean density over `metres` round a point, as if the cloud's surface were a plane.
SHARED_FUNCTION float cloudDensityRound(IN(CloudShape) shape, vec3 p, float metres, bool fine) {
    const float height = heightOverPlanet(p, shape.originY, shape.curvature);
    const float level = clamp((height - shape.base) / shape.thickness, 0.0F, 1.0F);
    const float fade = cloudFade(shape, p);
    const vec3 place = cloudBillowPlace(shape, p, height);
    const float billow = cloudBillowAt(place) + (fine ? cloudFineBillowAt(shape, place) : 0.0F);
    const float depth =
        cloudStature(shape, cloudPlanValue(shape, p), fade) - cloudProfile(shape, level) + (shape.billows * billow);
    const float softness = shape.softness / frayed(shape, 1.0F, level);
    const float ramp = max(softness, min(0.5F * metres * shape.slopes.y, 0.25F));
    return max(clamp(0.5F + ((depth - (0.5F * softness)) / ramp), 0.0F, 1.0F), shape.fill * (1.0F - fade));
}

// In steps that grow, over shares of `metres` from span.x cubed to span.y cubed. `stagger` places each look in its
// step.
SHARED_FUNCTION float cloudDepthOver(IN(CloudShape) shape, vec3 p, vec3 direction, float metres, vec2 span, int steps,
                                     float stagger, bool fine) {
    float sum = 0.0F;
    float near = metres * span.x * span.x * span.x;
    int taken = 0;
    do {
        const float root = mix(span.x, span.y, float(++taken) / float(steps));
        const float far = metres * root * root * root;
        sum += (far - near) * cloudDensityRound(shape, p + mix(near, far, stagger) * direction, far - near, fine);
        near = far;
    } while (taken < steps);
    return sum * shape.extinction;
}

SHARED_FUNCTION float cloudDepthNear(IN(CloudShape) shape, vec3 p, vec3 direction, float widths, float stagger) {
    const float metres = min(distanceOutOfLayer(shape, p, direction), widths * shape.width);
    return cloudDepthOver(shape, p, direction, metres, vec2(0.45F, 1.0F), 2, stagger, false) * 1.1F;
}

// How far lightward looks go. A shadow map has the rest.
SHARED_FUNCTION float lightwardReach(IN(CloudShape) shape, vec3 p, vec3 toLight) {
    return min(distanceOutOfLayer(shape, p, toLight), 4.0F * shape.width);
}

// The optical depth beyond lightwardReach() is left at 0. A `fineness` of 1 takes 9 steps toward the light.
SHARED_FUNCTION CloudSurroundings cloudSurroundingsAt(IN(CloudShape) shape, vec3 p, vec3 view, vec3 toLight,
                                                      int fineness, float stagger) {
    const float reach = lightwardReach(shape, p, toLight);
    const float nearest = cloudDepthOver(shape, p, toLight, reach, vec2(0.0F, 0.4F), 3 * fineness, stagger, true);
    const float near =
        nearest + cloudDepthOver(shape, p, toLight, reach, vec2(0.4F, 0.7F), 3 * fineness, stagger, false);
    const float all = near + cloudDepthOver(shape, p, toLight, reach, vec2(0.7F, 1.0F), 3 * fineness, stagger, false);
    const vec3 up = vec3(0.0F, 1.0F, 0.0F);
    const vec3 side = sideOfLight(toLight, view);
    const vec3 over = p + up * (0.6F * distanceOutOfLayer(shape, p, up));
    const vec3 beside = p + side * (0.25F * shape.width);
    CloudSurroundings around;
    around.lightward = vec4(nearest, near, all, 0.0F);
    around.along = vec4(cloudDepthNear(shape, p, -toLight, 0.7F, stagger), cloudDepthNear(shape, p, up, 1e3F, stagger),
                        cloudDepthNear(shape, p, -up, 1e3F, stagger), cloudDepthNear(shape, p, view, 0.7F, stagger));
    around.across = vec4(cloudDepthNear(shape, p, side, 0.5F, stagger), cloudDepthNear(shape, p, -side, 0.5F, stagger),
                         cloudDepthNear(shape, over, toLight, 1.5F, stagger),
                         cloudDepthNear(shape, beside, toLight, 1.0F, stagger));
    around.full = shape.extinction * shape.width;
    around.reflectance = shape.reflectance;
    return around;
}

AIRLIGHT_SHARED_END

#endif
