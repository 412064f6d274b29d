// Halving a texture.
#pragma once

#include "image/bitmap.h"

namespace airlight {

Size halvedSize(Size size, int halvings);

/// Writes the mean of the codes under each texel of halvedSize(). With a `cutoff`, alpha first becomes whether it is
/// at least that.
void downsample(const Bitmap& bitmap, int halvings, int cutoff, std::span<std::uint8_t> rgba);

}  // namespace airlight
