// CARLA's depth: 24 bits in R, G and B, lowest first, which span 1,000 m.
#pragma once

#include <airlight/pixels.h>

#include <span>

namespace airlight {

/// The far plane, which is what the sky has.
constexpr float packedDepthLimit = 0xFFFFFF;
constexpr double packedUnitsPerMetre = packedDepthLimit / 1000.0;

/// Fails if the map cannot be such depth: grey, not of 8 bits, or with its channels reversed.
void requirePackedDepth(const PixelView& depth);

/// The whole numbers of the pixels from `first` on.
void unpackDepth(const PixelView& depth, std::size_t first, std::span<float> values);

}  // namespace airlight
