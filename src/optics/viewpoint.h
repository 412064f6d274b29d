// A camera with nothing left unset.
#pragma once

#include <airlight/view.h>

#include "core/math.h"

namespace airlight {

/// A point near the middle of a box, which stays where it is while the box changes a little.
Vec3 steadyCentreOf(const Bounds& bounds);

}  // namespace airlight
