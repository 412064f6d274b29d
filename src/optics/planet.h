// Heights over a planet whose top lies under the origin. C++ and GLSL both compile it.
#ifndef AIRLIGHT_PLANET_H
#define AIRLIGHT_PLANET_H

#include "render/shaderlib/shared.h"

AIRLIGHT_SHARED_BEGIN

// For a point at height h over the planet this is h (2 + h curvature), which is quadratic along a ray.
SHARED_FUNCTION float shellOf(vec3 p, float originY, float curvature) {
    const float y = p.y + originY;
    return (y * (2.0F + (curvature * y))) + (curvature * ((p.x * p.x) + (p.z * p.z)));
}

SHARED_FUNCTION float heightOverPlanet(vec3 p, float originY, float curvature) {
    const float shell = shellOf(p, originY, curvature);
    return shell / (sqrt(max(1.0F + (curvature * shell), 0.0F)) + 1.0F);
}

AIRLIGHT_SHARED_END

#endif
