// How a luminaire's intensity varies with direction.
#pragma once

#include <vector>

namespace airlight {

struct LightProfile {
    /// Columns run from the nadir to the zenith by quarter degrees, and rows all the way round by 2.5 degrees.
    static constexpr int columns = 721, rows = 145;

    std::vector<float> shares;  ///< Of the peak.
    double peak = 0;            ///< Candela.
    double solidAngle = 0;      ///< Its lumens, for each candela of its peak.
    bool staysLevel = false;    ///< Types A and B have an up, which is their plane C90.
};

}  // namespace airlight
