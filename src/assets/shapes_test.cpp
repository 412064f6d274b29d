#include <airlight/shapes.h>
#include <gtest/gtest.h>

#include "core/failure.h"
#include "core/math.h"

namespace airlight::test {
namespace {

struct Solid {
    ShapeKind kind;
    Vec3 size;
    double volume;
};

const std::vector<Solid> solids{
    {ShapeKind::Box, {1, 2, 3}, 6},         {ShapeKind::Sphere, {1, 2, 3}, pi},
    {ShapeKind::Geosphere, {1, 2, 3}, pi},  {ShapeKind::Cylinder, {1, 2, 3}, 1.5 * pi},
    {ShapeKind::Cone, {1, 2, 3}, 0.5 * pi}, {ShapeKind::Capsule, {1, 3, 2}, 2 * ((pi / 6) + (pi / 2))},
    {ShapeKind::Torus, {5, 1, 5}, pi* pi},  {ShapeKind::Plane, {1, 0, 3}, 0},
};

TEST(Shapes, FillTheirSizeAndHoldTheirVolume) {
    for (const auto& [kind, size, expected] : solids) {
        SCOPED_TRACE(static_cast<int>(kind));
        const ShapeMesh mesh = unwrap(makeShape(kind, size));
        Bounds bounds;
        double volume = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t n) { return Vec3(mesh.vertices.at(mesh.indices[i + n]).position); };
            volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
            for (std::size_t n = 0; n < 3; ++n) bounds.add(corner(n));
        }
        EXPECT_NEAR(volume, expected, 0.005 * expected);
        EXPECT_LT(glm::distance(bounds.low, -size / 2.0) + glm::distance(bounds.high, size / 2.0), 0.005);
    }
}

TEST(Shapes, NormalsAndTangentsAgreeWithFacesAndUvs) {
    for (const Solid& solid : solids) {
        SCOPED_TRACE(static_cast<int>(solid.kind));
        const ShapeMesh mesh = unwrap(makeShape(solid.kind, solid.size));
        double worstNormal = 1;
        double worstFrame = 1;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t n) { return mesh.vertices[mesh.indices[i + n]]; };
            const ShapeVertex first = corner(0);
            const glm::dmat2x3 edges(corner(1).position - first.position, corner(2).position - first.position);
            const glm::dmat2x3 alongUv =
                edges * glm::inverse(glm::dmat2(corner(1).uv - first.uv, corner(2).uv - first.uv));
            const Vec3 up = glm::cross(first.normal, glm::vec3(first.tangent)) * first.tangent.w;
            worstNormal =
                glm::min(worstNormal, glm::dot(Vec3(first.normal), glm::normalize(glm::cross(edges[0], edges[1]))));
            worstFrame = std::min({worstFrame, glm::dot(Vec3(first.tangent), glm::normalize(alongUv[0])),
                                   glm::dot(up, -glm::normalize(alongUv[1]))});
        }
        EXPECT_GT(worstNormal, 0.98);
        // Round a pole, and on a stretched shape, u and v are not square to each other.
        EXPECT_GT(worstFrame, 0.3);
    }
}

TEST(Shapes, TakeTheirSegmentsAndRefuseTooFew) {
    const auto triangles = [](ShapeKind kind, Size segments) {
        return unwrap(makeShape(kind, Vec3(1), segments)).indices.size() / 3;
    };
    EXPECT_EQ(triangles(ShapeKind::Geosphere, {4, 4}), 20 * 16);
    EXPECT_EQ(triangles(ShapeKind::Sphere, {4, 2}), 8);
    EXPECT_EQ(triangles(ShapeKind::Cylinder, {6, 2}), (6 * 4) + 12);
    EXPECT_EQ(triangles(ShapeKind::Plane, {3, 5}), 30);
    EXPECT_EQ(makeShape(ShapeKind::Cone, Vec3(1), Size{2, 1}).error().key, "shape.0.segments");
    EXPECT_EQ(makeShape(ShapeKind::Capsule, {2, 1, 2}).error().key, "shape.0.size");
}

}  // namespace
}  // namespace airlight::test
