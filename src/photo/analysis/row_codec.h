// Rows of stored samples to floats where white is 1, and back.
#pragma once

#include <airlight/pixels.h>

#include <span>

namespace airlight {

/// What happens to colours on the way. Alpha is only scaled.
enum class Curve { None, ToLinear, ToSrgb };

constexpr Curve curveBetween(bool fromLinear, bool toLinear) {
    if (fromLinear == toLinear) return Curve::None;
    return toLinear ? Curve::ToLinear : Curve::ToSrgb;
}

float applyCurve(Curve curve, float value);

void decodeRow(const PixelView& pixels, int y, Curve curve, std::span<float> row);

/// Integers are clipped and rounded, with no dither. The row is used up.
void encodeRow(std::span<float> row, Curve curve, int y, Pixels& pixels);

}  // namespace airlight
