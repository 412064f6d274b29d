// What a scene's lights send out, with what they leave unset filled in.
#pragma once

#include <airlight/math.h>
#include <airlight/scene.h>

namespace airlight {

/// How a luminaire's intensity varies with direction, as its IES file gives it.
struct LightProfile {
    /// Columns run from the nadir to the zenith by quarter degrees, and rows all the way round by 2.5 degrees.
    static constexpr int columns = 721, rows = 145;

    std::vector<float> shares;  ///< Of the peak.
    double peak = 0;            ///< Candela.
    double solidAngle = 0;      ///< Its lumens, for each candela of its peak.
    bool staysLevel = false;    ///< Types A and B have an up, which is their plane C90.
};

/// The intensity, times the colour.
Vec3 strengthOf(const Light& light);

/// From true north.
Bearing anglesOf(const Sun& sun);
Bearing anglesOf(const Moon& moon);

/// Lux, above the air.
double illuminanceOf(const Moon& moon);

}  // namespace airlight
