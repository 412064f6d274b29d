// The colour of the fog, from the photograph alone. Colours are linear.
#pragma once

#include "core/math.h"
#include "photo/analysis/color_guide.h"
#include "photo/analysis/inverse_depth.h"

namespace airlight {

/// After He, Sun and Tang: the pixel of median grey among the brightest 0.1% of a 15 px dark channel.
std::size_t airlightPixelOf(const ColorGuide& guide);

Vec3 linearColorAt(const PixelView& photo, bool linear, std::size_t pixel);

/// The colour of that pixel if it lies in the sky or the distance, and otherwise a grey for the light of the place.
Vec3 estimateAirlight(const PixelView& photo, bool linear, std::size_t pixel, const InverseDepthMap& map);

}  // namespace airlight
