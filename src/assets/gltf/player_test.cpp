#include <gtest/gtest.h>

#include <cmath>

#include "assets/shapes.h"
#include "support/gltf_builder.h"

namespace airlight::test {
namespace {

/// A flat grid, of which simplifying keeps little, and a morph that makes waves of it in a second.
class Waves : public testing::Test {
protected:
    Waves() {
        Json primitive = gltf.primitive(grid, Json::object());
        std::vector<float> lifts;
        for (const glm::vec3& point : grid.positions) lifts.insert(lifts.end(), {0, liftAt(point), 0});
        primitive["targets"] = {{{"POSITION", gltf.floats(lifts, 3)}}};
        gltf.rootNode({{"mesh", gltf.mesh(primitive)}});
        const int ramp = gltf.floats({0, 1}, 1);
        gltf.add("animations", {{"samplers", {{{"input", ramp}, {"output", ramp}}}},
                                {"channels", {{{"sampler", 0}, {"target", {{"node", 0}, {"path", "weights"}}}}}}});
        rest = gltf.load();
    }

    static float liftAt(glm::vec3 point) { return std::sin(20 * point.x); }

    std::shared_ptr<const Mesh> meshAt(double seconds) const {
        ModelAsset posed = rest;
        rest.animator->pose(posed, "", seconds);
        return posed.instances.at(0).mesh;
    }

    TriangleList grid = shapeTriangles(ShapeKind::Plane, Vec3(1), Size{80, 80});
    GltfBuilder gltf;
    ModelAsset rest;
};

TEST_F(Waves, APoseIsNeitherSimplifiedNorSortedAgain) {
    const std::shared_ptr<const Mesh> mesh = meshAt(0.5);
    EXPECT_TRUE(mesh->deformed);
    EXPECT_EQ(mesh->indices, meshAt(0.25)->indices);
    EXPECT_EQ(mesh->indices.size(), grid.indices.size());
    EXPECT_GT(rest.instances.at(0).mesh->clusters.at(0).levels.size(), 1);
}

TEST_F(Waves, ClustersHoldEveryTriangleWhereItIsPosed) {
    const std::shared_ptr<const Mesh> mesh = meshAt(0.5);
    ASSERT_GT(mesh->clusters.size(), 1);
    Bounds all;
    double area = 0;
    for (const Cluster& cluster : mesh->clusters) {
        Bounds bounds;
        mesh->forEachTriangle(cluster, [&](Vec3 a, Vec3 b, Vec3 c) {
            area += glm::cross(b - a, c - a).y / 2;
            for (const Vec3 corner : {a, b, c}) {
                ASSERT_NEAR(corner.y, 0.5 * liftAt(corner), 1e-6);
                bounds.add(corner);
            }
        });
        EXPECT_EQ(cluster.bounds, bounds);
        all.add(bounds);
    }
    EXPECT_EQ(mesh->bounds, all);
    EXPECT_NEAR(area, 1, 1e-5);
}

}  // namespace
}  // namespace airlight::test
