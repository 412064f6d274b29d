// The GGX lobe of glTF, about Z.
#pragma once

#include "core/math.h"

namespace airlight {

struct Reflected {
    Vec3 direction;
    Vec2 weight;  ///< Is x * F0 + y.
};

/// Off a facet that the eye sees. `u` is two numbers from 0 to 1.
Reflected reflectedRay(Vec3 toEye, double alpha, Vec2 u);

/// The reflectance times the cosine, as x * F0 + y.
Vec2 reflectionToward(Vec3 toEye, Vec3 toLight, double alpha);

/// The albedo is x * F0 + y.
Vec2 specularAlbedo(double cosine, double roughness);

}  // namespace airlight
