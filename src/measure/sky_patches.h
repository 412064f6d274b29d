// The sky in 577 patches of about 6 degrees, as Reinhart cut Tregenza's.
#pragma once

#include <array>
#include <vector>
#include "core/math.h"

namespace airlight::daylight {

class SkyPatches {
public:
    static const SkyPatches& get();

    std::size_t size() const { return directions.size(); }
    /// Of a direction over the horizon.
    std::size_t indexOf(Vec3 direction) const;
    /// The four patches round it, and the share of each.
    std::array<std::pair<std::size_t, double>, 4> around(Vec3 direction) const;

    std::vector<Vec3> directions;
    std::vector<double> solidAngles;

private:
    SkyPatches();

    std::vector<std::size_t> firsts_;  ///< Of each ring, and then the end.
};

}  // namespace airlight::daylight
