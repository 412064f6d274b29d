// Shapes as the asset library takes them.
#pragma once

#include <airlight/shapes.h>

#include "assets/mesh.h"

namespace airlight {

TriangleList shapeTriangles(ShapeKind kind, Vec3 size = Vec3(1), std::optional<Size> segments = {});

}  // namespace airlight
