// The colour of the fog, as He, Sun and Tang's dark channel finds it.
#pragma once

#include "photo/veil/color_guide.h"

namespace airlight {

/// The pixel of median grey among the brightest 0.1% of a 15 px dark channel.
std::size_t airlightPixelOf(const ColorGuide& guide);

}  // namespace airlight
