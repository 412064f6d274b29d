#include "world/world.h"

#include <gmock/gmock.h>

#include <set>

namespace airlight {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class WorldTest : public testing::Test {
protected:
    std::uint64_t shadowChangeNear(Vec3 point) const {
        return world.lastShadowChange([&](const Bounds& box) { return box.distanceTo(point) < 1; });
    }

    AssetLibrary library;
    World world;
    Scene scene{.shapes = {{.position = {0, 0, 0}}, {.position = {10, 0, 0}}, {.position = {20, 0, 0}}}};
};

TEST_F(WorldTest, AnEditListsWhatItChangedAndSharesTheRest) {
    world.update(scene, library);
    const std::shared_ptr<const FlatScene> first = world.geometry();
    scene.shapes[1].position.y = 3;
    scene.shapes[2].material.roughness = 0.1;
    world.update(scene, library);
    EXPECT_FALSE(world.changes().renumbered);
    EXPECT_THAT(world.changes().moved, ElementsAre(1));
    EXPECT_THAT(world.changes().surfaces, ElementsAre(2));
    EXPECT_THAT(world.changes().remeshed, IsEmpty());
    EXPECT_EQ(world.geometry()->objects[0], first->objects[0]);
    EXPECT_EQ(first->instances[1].transform[3].y, 0);

    const std::uint64_t version = world.geometryVersion();
    scene.fogs = {{.visibility = 50}};
    world.update(scene, library);
    EXPECT_EQ(world.geometryVersion(), version);
    scene.shapes.pop_back();
    world.update(scene, library);
    EXPECT_TRUE(world.changes().renumbered);
}

TEST_F(WorldTest, ShadowsChangeOnlyWhereACasterDid) {
    world.update(scene, library);
    const std::uint64_t start = world.geometryVersion();
    scene.shapes[0].material.baseColor = {1, 0, 0};
    world.update(scene, library);
    EXPECT_EQ(shadowChangeNear({0, 0, 0}), start);
    for (int step = 1; step <= 1000; ++step) {
        scene.shapes[1].position.z = 0.01 * step;
        world.update(scene, library);
    }
    EXPECT_EQ(shadowChangeNear({20, 0, 0}), start);
    EXPECT_GT(shadowChangeNear({10, 0, 0}), start) << "where it was long ago";
    EXPECT_EQ(shadowChangeNear({10, 0, 10}), world.geometryVersion());
}

TEST_F(WorldTest, ThousandsOfCapsulesAndToriShareAFewMeshesAndKeepTheirSizes) {
    scene.shapes.clear();
    for (int i = 0; i < 3000; ++i) {
        const bool torus = i % 3 == 0;
        scene.shapes.push_back({.kind = torus ? ShapeKind::Torus : ShapeKind::Capsule,
                                .size = {1 + (i / 7e3), torus ? 0.2 + (i / 2e4) : 2 + (i / 500.0), 1 + (i / 7e3)},
                                .segments = Size{8, 4}});
    }
    world.update(scene, library);
    const FlatScene& flatScene = *world.geometry();
    std::set<const Mesh*> meshes;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        meshes.insert(flatScene.instances[i].mesh.get());
        ASSERT_LT(glm::distance(flatScene.instanceBounds[i].size(), scene.shapes[i].size), 1e-5);
        ASSERT_NEAR(flatScene.objects[i]->proportions.y * scene.shapes[i].size.x / scene.shapes[i].size.y, 1, 0.005);
    }
    EXPECT_LE(meshes.size(), 256);
}

}  // namespace
}  // namespace airlight
