// What a [sky] table's air is made of. Lengths are km.
#pragma once

#include <airlight/scene.h>

#include "core/math.h"

namespace airlight {

/// Values at four wavelengths.
using Bands = glm::dvec4;

struct AirOptics {
    static constexpr float planetRadius = 6360, top = 100;
    static constexpr float rayleighHeight = 8, aerosolHeight = 1.2F, ozonePeak = 25, ozoneHalfWidth = 15;

    Bands rayleigh, aerosol, ozone;  ///< Extinction, where each is densest.
    glm::dmat3x4 toRgb;              ///< Multiplies bands from the right.
};

AirOptics opticsOf(const Sky& sky);

}  // namespace airlight
