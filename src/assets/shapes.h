// Shapes as the asset library takes them.
#pragma once

#include <airlight/shapes.h>

#include "assets/mesh.h"

namespace airlight {

TriangleList shapeTriangles(ShapeKind kind, Vec3 size = Vec3(1), std::optional<Size> segments = {});

/// The size of each shape's mesh, which is then stretched. Shapes that only stretch share one. So do capsules and
/// tori of nearly the same proportions, where a scene has hundreds of different ones.
std::vector<Vec3> meshProportionsOf(const std::vector<Shape>& shapes);

}  // namespace airlight
