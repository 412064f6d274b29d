// Reshapes the maps of classic materials into the channels that the renderer reads.
#pragma once

#include "assets/surface.h"

namespace airlight::imported {

/// What the alpha of a picture is like.
enum class Coverage { Full, Cutout, Graded };

Coverage coverageOf(const Bitmap& bitmap);

/// Writes `source` into one channel of a copy of `target`, or of white if that has no picture.
/// The values are the source's grey levels, or its alpha if it has any and `channel` is alpha.
Texture withChannel(Texture target, int channel, const Texture& source, bool inverted = false);

/// The grey of one channel, if one is given; then times `range.y`, plus `range.x`.
std::shared_ptr<const Bitmap> remapped(const Bitmap& bitmap, std::optional<int> channel, Vec2 range);

/// A normal map is returned as it is, and heights are turned into one.
std::shared_ptr<const Bitmap> asNormalMap(const std::shared_ptr<const Bitmap>& bitmap);

}  // namespace airlight::imported
