// Turns radiance into a picture for a display, without a device. render/post does the same on one.
#pragma once

#include <airlight/picture.h>
#include <airlight/scene.h>
#include "optics/grade.h"

namespace airlight {

/// Fills `display` and `ev100` from `radiance`.
void toneMap(Picture& picture, const Exposure& exposure, const ColorLut* lut = nullptr);

}  // namespace airlight
