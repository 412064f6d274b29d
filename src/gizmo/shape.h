// The gizmo's measures, in its own units.
#pragma once

#include "gizmo/vectors.h"

namespace airlight::gizmo {

constexpr double radius = 10;
constexpr double arrowTail = 1.25 * radius;

}  // namespace airlight::gizmo
