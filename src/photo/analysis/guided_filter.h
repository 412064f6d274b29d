// He, Sun and Tang's guided filter, with a colour guide.
#pragma once

#include <span>

#include "photo/analysis/color_guide.h"

namespace airlight {

/// Filters shares from 0 to 1 with Foggy Cityscapes' settings: a window of 41 pixels, and an epsilon of 0.001.
void applyGuidedFilter(const ColorGuide& guide, std::span<float> shares);

}  // namespace airlight
