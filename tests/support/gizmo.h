// What the gizmo's tests share.
#pragma once

#include "gizmo/vectors.h"

namespace airlight::gizmo {

inline double apart(Vector a, Vector b) { return std::sqrt(dot(a - b, a - b)); }

inline Control dragFrom(Angles angles) {
    Control control;
    control.begin(angles);
    return control;
}

}  // namespace airlight::gizmo
