// How bright the moon and the stars are, above the air.
#pragma once

#include <cmath>

#include "core/math.h"

namespace airlight {

constexpr double meanMoonDistance = 384.4e6;

inline double luxOfMagnitude(double magnitude) { return std::pow(10, -0.4 * (magnitude + 14.18)); }

/// Lux, by Allen's law for its magnitude.
inline double moonlight(double phase, double distance = meanMoonDistance) {
    const double angle = glm::degrees(std::acos(glm::clamp((2 * phase) - 1, -1.0, 1.0)));
    return luxOfMagnitude(-12.73 + (0.026 * angle) + (4e-9 * std::pow(angle, 4))) *
           std::pow(meanMoonDistance / distance, 2);
}

}  // namespace airlight
