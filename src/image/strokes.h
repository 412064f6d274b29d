// Anti-aliased lines on a finished picture.
#pragma once

#include <airlight/picture.h>

#include "core/math.h"

namespace airlight {

/// Has round ends. The colour is linear; a line thinner than a pixel is fainter instead.
void strokeLine(Picture& picture, glm::dvec2 from, glm::dvec2 to, double width, glm::dvec4 color);

}  // namespace airlight
