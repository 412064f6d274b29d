// The Yale Bright Star Catalogue, read from where xplanet installs it.
#pragma once

#include <vector>

#include "core/math.h"

namespace airlight::almanac {

struct Star {
    Vec3 direction;  ///< In the axes of J2000.
    double lux;      ///< Above the air.
    Vec3 color;      ///< Of luminance 1.
};

/// Fails if the catalogue is not installed.
const std::vector<Star>& stars();

}  // namespace airlight::almanac
