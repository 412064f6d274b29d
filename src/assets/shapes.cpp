#include "assets/shapes.h"

#include <cmath>

namespace airlight {
namespace {

struct SurfacePoint {
    Vec3 position, normal, tangent;
};

/// Seen from the front, u runs right and v runs down, as in a glTF texture.
template <class Surface>
void addGrid(TriangleList& list, unsigned columns, unsigned rows, const Surface& surface) {
    const auto first = static_cast<std::uint32_t>(list.positions.size());
    for (unsigned row = 0; row <= rows; ++row) {
        for (unsigned column = 0; column <= columns; ++column) {
            const glm::dvec2 uv(static_cast<double>(column) / columns, static_cast<double>(row) / rows);
            const SurfacePoint point = surface(uv);
            list.positions.emplace_back(point.position);
            list.attributes.push_back({point.normal, glm::vec4(point.tangent, 1), glm::vec4(uv, uv)});
            if (row == 0 || column == 0) continue;
            const std::uint32_t here = first + (row * (columns + 1)) + column;
            const std::uint32_t above = here - columns - 1;
            list.indices.insert(list.indices.end(), {above - 1, here - 1, here, above - 1, here, above});
        }
    }
}

void addSquare(TriangleList& list, Vec3 normal, double offset) {
    const glm::dmat3 basis = basisLookingAlong(-normal);
    addGrid(list, 1, 1, [&](glm::dvec2 uv) {
        return SurfacePoint{basis * Vec3(uv.x - 0.5, 0.5 - uv.y, offset), normal, basis[0]};
    });
}

SurfacePoint onSphere(glm::dvec2 uv) {
    // The seam and the poles must close exactly.
    const double longitude = 2 * pi * glm::fract(uv.x);
    const double ring = std::sin(pi * glm::min(uv.y, 1 - uv.y));
    const Vec3 normal(-ring * std::sin(longitude), std::cos(pi * uv.y), -ring * std::cos(longitude));
    return {normal / 2.0 + 0.0, normal, {-std::cos(longitude), 0, std::sin(longitude)}};
}

}  // namespace

TriangleList unitShape(ShapeKind kind) {
    TriangleList list;
    switch (kind) {
        case ShapeKind::Plane: addSquare(list, {0, 1, 0}, 0); break;
        default: addGrid(list, 128, 64, onSphere); break;
        case ShapeKind::Box:
            for (int axis = 0; axis < 3; ++axis) {
                for (const double side : {-1.0, 1.0}) addSquare(list, glm::dmat3(side)[axis], 0.5);
            }
    }
    return list;
}

}  // namespace airlight
