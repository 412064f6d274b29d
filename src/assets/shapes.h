// Simple solids that fill the unit cube about the origin.
#pragma once

#include <airlight/scene.h>

#include "assets/mesh.h"

namespace airlight {

TriangleList unitShape(ShapeKind kind);

}  // namespace airlight
