// Turns radiance into a picture for a display, without a device. render/post does the same on one.
#pragma once

#include <airlight/picture.h>
#include <airlight/scene.h>

namespace airlight {

/// Fills `display` and `ev100` from `radiance`.
void toneMap(Picture& picture, const Exposure& exposure);

}  // namespace airlight
