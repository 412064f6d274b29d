// A lamp's candela as its file tables them.
#pragma once

#include <vector>
#include "optics/light_profile.h"

namespace airlight {

enum class Goniometer : std::uint8_t { C = 1, B, A };

struct Photometry {
    Goniometer type;
    std::vector<double> vertical, horizontal;
    std::vector<double> candela;  ///< Plane by plane.
};

std::size_t countOfAngles(double number);

/// Brings the planes into rising order, and a whole turn round to its start.
void orderPlanes(Photometry& data);

LightProfile resampled(const Photometry& data);

}  // namespace airlight
