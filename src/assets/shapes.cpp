#include "assets/shapes.h"

#include <airlight/scene_file.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/failure.h"
#include "core/math.h"

namespace airlight {
namespace {

/// Triangles with no area, as at a pole, are left out.
void addTriangle(ShapeMesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto meet = [&](std::uint32_t i, std::uint32_t j) {
        return mesh.vertices[i].position == mesh.vertices[j].position;
    };
    if (!meet(a, b) && !meet(b, c) && !meet(c, a)) mesh.indices.insert(mesh.indices.end(), {a, b, c});
}

/// Seen from the front, columns run right and rows run down.
template <class Surface>
void addGrid(ShapeMesh& mesh, Size cells, const Surface& vertexAt) {
    for (int row = 0; row <= cells.height; ++row) {
        for (int column = 0; column <= cells.width; ++column) {
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(vertexAt(Vec2(column, row) / Vec2(cells.width, cells.height)));
            if (row == 0 || column == 0) continue;
            const std::uint32_t above = here - cells.width - 1;
            addTriangle(mesh, above - 1, here - 1, here);
            addTriangle(mesh, above - 1, here, above);
        }
    }
}

void addSquare(ShapeMesh& mesh, Vec3 normal, double offset, Size cells) {
    const glm::dmat3 basis = basisLookingAlong(-normal);
    addGrid(mesh, cells, [&](Vec2 uv) {
        return ShapeVertex{basis * Vec3(uv.x - 0.5, 0.5 - uv.y, offset), normal, {basis[0], 1}, uv};
    });
}

/// The seam faces north, and closes exactly.
Vec3 outwardAt(double u) { return {-std::sin(2 * pi * glm::fract(u)), 0, -std::cos(2 * pi * glm::fract(u))}; }

/// A point of an outline that is turned about Y. Vectors are outward and upward.
ShapeVertex turned(Vec2 point, Vec2 normal, Vec2 uv) {
    const Vec3 up(0, 1, 0);
    const Vec3 outward = outwardAt(uv.x);
    return {
        point.x * outward + point.y * up + 0.0, normal.x * outward + normal.y * up, {glm::cross(up, outward), 1}, uv};
}

/// From the top of a unit circle, at 0, to exactly its bottom, at 1.
Vec2 meridianAt(double v) { return {std::sin(pi * glm::min(v, 1 - v)), std::cos(pi * v)}; }

void addDisc(ShapeMesh& mesh, double side, int segments) {
    addGrid(mesh, {segments, 1}, [&](Vec2 place) {
        const Vec3 point = outwardAt(place.x) * (side > 0 ? place.y : 1 - place.y) / 2.0 + Vec3(0, side / 2, 0);
        return ShapeVertex{point, {0, side, 0}, {1, 0, 0, 1}, {0.5 + point.x, 0.5 + (side * point.z)}};
    });
}

void addFrustum(ShapeMesh& mesh, double topRadius, Size cells) {
    addGrid(mesh, cells, [&](Vec2 uv) {
        return turned({glm::mix(topRadius, 0.5, uv.y), 0.5 - uv.y}, glm::normalize(Vec2(1, 0.5 - topRadius)), uv);
    });
    if (topRadius > 0) addDisc(mesh, 1, cells.width);
    addDisc(mesh, -1, cells.width);
}

/// One unit thick. Each cap has the given rows, and one more joins them.
void addCapsule(ShapeMesh& mesh, double height, Size cells) {
    const int rows = (2 * cells.height) + 1;
    addGrid(mesh, {cells.width, rows}, [&](Vec2 place) {
        const double lower = place.y > 0.5 ? 1 : 0;
        const double turn = (std::round(place.y * rows) - lower) / (rows - 1);
        const double v = ((turn * pi / 2) + (lower * (height - 1))) / ((pi / 2) + height - 1);
        return turned(meridianAt(turn) / 2.0 + Vec2(0, (0.5 - lower) * (height - 1)), meridianAt(turn), {place.x, v});
    });
}

/// The tube stays round on an oval ring.
void addTorus(ShapeMesh& mesh, Vec3 size, Size cells) {
    const Vec3 up(0, 1, 0);
    const Vec3 ring = glm::max(size - size.y, 1e-9 * size.y) / 2.0;
    addGrid(mesh, cells, [&](Vec2 uv) {
        const Vec3 outward = glm::normalize(outwardAt(uv.x) / ring);
        const double angle = 2 * pi * glm::fract(uv.y);
        const Vec3 normal = std::sin(angle) * up - std::cos(angle) * outward;
        return ShapeVertex{ring * outwardAt(uv.x) + normal * size.y / 2.0, normal, {glm::cross(up, outward), 1}, uv};
    });
}

/// Each face has its own vertices, so that u never jumps within a triangle.
void addGeosphereFace(ShapeMesh& mesh, const glm::dmat3& corners, int frequency) {
    const auto uOf = [](Vec3 direction) { return glm::fract(std::atan2(-direction.x, -direction.z) / (2 * pi)); };
    const double middle = uOf(corners * Vec3(1));
    for (int row = 0; row <= frequency; ++row) {
        for (int column = 0; column <= row; ++column) {
            const Vec3 normal = glm::normalize(corners * Vec3(frequency - row, row - column, column));
            const double u = normal.x == 0 && normal.z == 0 ? middle : uOf(normal) + std::round(middle - uOf(normal));
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(
                {normal / 2.0, normal, {glm::cross({0, 1, 0}, outwardAt(u)), 1}, {u, std::acos(normal.y) / pi}});
            if (column > 0) addTriangle(mesh, here - row - 1, here - 1, here);
            if (column > 0 && column < row) addTriangle(mesh, here - row - 1, here, here - row);
        }
    }
}

void addGeosphere(ShapeMesh& mesh, int frequency) {
    const Vec3 up(0, 1, 0);
    // An icosahedron's ten other corners zigzag round its equator.
    const auto corner = [&](int i) {
        return glm::normalize(2.0 * outwardAt((i % 10) / 10.0) + (i % 2 == 0 ? up : -up));
    };
    for (int i = 0; i < 10; i += 2) {
        addGeosphereFace(mesh, {up, corner(i), corner(i + 2)}, frequency);
        addGeosphereFace(mesh, {corner(i), corner(i + 1), corner(i + 2)}, frequency);
        addGeosphereFace(mesh, {corner(i + 2), corner(i + 1), corner(i + 3)}, frequency);
        addGeosphereFace(mesh, {-up, corner(i + 3), corner(i + 1)}, frequency);
    }
}

void addBox(ShapeMesh& mesh, Size cells) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1.0, 1.0})
            addSquare(mesh, glm::dmat3(side)[axis], 0.5, {cells.width, axis == 1 ? cells.width : cells.height});
    }
}

ShapeMesh stretched(ShapeMesh mesh, glm::vec3 scale) {
    for (ShapeVertex& vertex : mesh.vertices) {
        vertex.position *= scale;
        vertex.normal = glm::normalize(vertex.normal / scale);
        vertex.tangent = {glm::normalize(glm::vec3(vertex.tangent) * scale), vertex.tangent.w};
    }
    return mesh;
}

ShapeMesh generate(ShapeKind kind, Vec3 size, Size cells) {
    ShapeMesh mesh;
    switch (kind) {
        case ShapeKind::Box: addBox(mesh, cells); break;
        case ShapeKind::Sphere:
            addGrid(mesh, cells, [](Vec2 uv) { return turned(meridianAt(uv.y) / 2.0, meridianAt(uv.y), uv); });
            break;
        case ShapeKind::Geosphere: addGeosphere(mesh, cells.width); break;
        case ShapeKind::Cylinder: addFrustum(mesh, 0.5, cells); break;
        case ShapeKind::Cone: addFrustum(mesh, 0, cells); break;
        case ShapeKind::Plane: addSquare(mesh, {0, 1, 0}, 0, cells); return stretched(mesh, {size.x, 1, size.z});
        case ShapeKind::Capsule:
            addCapsule(mesh, size.y / size.x, cells);
            return stretched(mesh, {size.x, size.x, size.z});
        case ShapeKind::Torus: addTorus(mesh, size, cells); return mesh;
    }
    return stretched(mesh, size);
}

}  // namespace

Result<ShapeMesh> makeShape(ShapeKind kind, Vec3 size, std::optional<Size> segments) {
    return capture([&] {
        unwrap(validate({.shapes = {{.kind = kind, .size = size, .segments = segments}}}));
        return generate(kind, size, segments.value_or(smoothSegments(kind)));
    });
}

TriangleList shapeTriangles(ShapeKind kind, Vec3 size, std::optional<Size> segments) {
    const ShapeMesh shape = unwrap(makeShape(kind, size, segments));
    TriangleList list{.indices = shape.indices};
    for (const ShapeVertex& vertex : shape.vertices) {
        list.positions.push_back(vertex.position);
        list.attributes.push_back({vertex.normal, vertex.tangent, {vertex.uv, vertex.uv}});
    }
    return list;
}

std::vector<Vec3> meshProportionsOf(const std::vector<Shape>& shapes) {
    constexpr std::size_t mostMeshes = 256;
    // In stops. The first round is exact.
    for (double step = 0;; step = glm::max(1.5 * step, 1.0 / 256)) {
        std::vector<Vec3> proportions;
        std::set<std::tuple<ShapeKind, double, double>> meshes;
        for (const Shape& shape : shapes) {
            Vec3& size = proportions.emplace_back(1);
            if (shape.hidden || (shape.kind != ShapeKind::Capsule && shape.kind != ShapeKind::Torus)) continue;
            size = shape.size / shape.size.x;
            if (step > 0) size = glm::exp2(glm::round(glm::log2(size) / step) * step);
            // A capsule's depth only stretches it.
            if (shape.kind == ShapeKind::Capsule) size.z = 1;
            meshes.emplace(shape.kind, size.y, size.z);
        }
        if (meshes.size() <= mostMeshes) return proportions;
    }
}

Size smoothSegments(ShapeKind kind) {
    constexpr std::array<Size, 8> byKind{{{1, 1}, {128, 64}, {1, 1}, {24, 24}, {96, 1}, {96, 16}, {96, 24}, {128, 48}}};
    return byKind.at(static_cast<std::size_t>(kind));
}

}  // namespace airlight
