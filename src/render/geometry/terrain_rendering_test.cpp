#include <airlight/assets.h>

#include <algorithm>
#include <cmath>

#include "assets/framing.h"
#include "support/grid_files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class TerrainPicture : public RenderTest {
protected:
    Scene landOf(double width, const std::function<double(glm::ivec3)>& height) const {
        Scene scene = darkScene({320, 180});
        scene.render.indirect = false;
        scene.sun = Sun{.elevation = 90, .illuminance = 1000, .color = Color{}};
        scene.terrain = Terrain{.file = writeExr(folder / "land.exr", {201, 201}, gridOf({201, 201, 1}, height).values),
                                .size = Vec2(width),
                                .material = Material{.shading = Shading::Lambert}};
        return scene;
    }

    Scene hills() const {
        Scene scene = landOf(
            4000, [](glm::ivec3 at) { return 200 + (80 * std::sin(0.2 * at.x) * std::sin(0.003 * at.y * at.y)); });
        scene.camera = {.position = Vec3(0, 700, 1800), .lookAt = Vec3(0, 0, 600), .fov = 25};
        return scene;
    }

    static void lookDown(Scene& scene, double height) {
        scene.camera = {
            .position = Vec3(0, 5000, 0), .lookAt = Vec3(0), .projection = Projection::Orthographic, .height = height};
    }

    ScratchFolder folder;
};

TEST_F(TerrainPicture, HasNoCracksAndFollowsItsHeights) {
    const Scene scene = hills();
    const Shot shot = shoot(scene);
    AssetLibrary library;
    const PlacedTerrain terrain = *buildFlatScene(scene, library).terrain;
    const Viewpoint view = resolveCamera(scene, {}, 16.0 / 9);
    double worstPixels = 0;
    for (int pixel = 0; pixel < 320 * 180; ++pixel) {
        const Ray ray = view.rayThrough(shot.screen(pixel % 320, pixel / 320));
        const Vec3 seen = ray.origin + ray.direction * (shot.depth[pixel] / glm::dot(ray.direction, view.forward()));
        ASSERT_TRUE(std::isfinite(seen.y)) << pixel;
        const double pixelMetres = 2 * view.halfExtent().y / 180 * shot.depth[pixel];
        worstPixels = std::max(worstPixels, std::abs(seen.y - terrain.heightAt(seen.x, seen.z)) / pixelMetres);
    }
    EXPECT_LT(worstPixels, 2);
}

TEST_F(TerrainPicture, DoesNotPopAsTheCameraNears) {
    // Zooming in on one point changes nothing there but the tessellation.
    Scene scene = hills();
    lookDown(scene, 3000);
    std::optional<double> before;
    for (int step = 0; step < 100; ++step) {
        scene.render.size = {65, 37};
        scene.camera.height = 600 * std::pow(0.98, step);
        scene.camera.position->x = scene.camera.lookAt->x = 133;
        const Shot shot = shoot(scene);
        const double depth = shot.centre(shot.depth).x;
        EXPECT_NEAR(depth, before.value_or(depth), 0.2 * *scene.camera.height / 37) << step;
        before = depth;
    }
}

TEST_F(TerrainPicture, TheWireframeShowsMoreTrianglesWhereItIsRough) {
    Scene scene = landOf(4000, [](glm::ivec3 at) {
        return at.x < 100 ? 200 : 200 + (60 * std::sin(0.5 * at.x) * std::sin(0.5 * at.y));
    });
    lookDown(scene, 1000);
    scene.render.wireframe = true;
    const Shot shot = shoot(scene);
    std::array<int, 2> onEdges{};
    for (int pixel = 0; pixel < 320 * 180; ++pixel)
        onEdges.at(pixel % 320 / 160) += shot.at(shot.albedo, pixel % 320, pixel / 320).g < 0.1 ? 1 : 0;
    EXPECT_GT(onEdges[0], 0);
    EXPECT_GT(onEdges[1], 1.5 * onEdges[0]);
}

TEST_F(TerrainPicture, ARidgeCastsItsShadowForThirtyKilometres) {
    Scene scene = landOf(80000, [](glm::ivec3 at) { return at.x >= 20 && at.x <= 24 ? 2000 : 0; });
    scene.sun->azimuth = 270;
    scene.sun->elevation = glm::degrees(std::atan(2000.0 / 30400));
    lookDown(scene, 18000);
    const Shot shot = shoot(scene);
    const double lit = 1000 * 0.5 / pi * std::sin(glm::radians(*scene.sun->elevation));
    EXPECT_LT(shot.luminance(160 - 40, 90), 0.01 * lit);
    EXPECT_NEAR(shot.luminance(160 + 80, 90) / lit, 1, 0.02);

    scene.fogs = {{.kind = FogKind::Layer, .extinction = 1e-5, .top = 50}};
    const Shot misty = shoot(scene);
    EXPECT_LT(misty.at(misty.inscatter, 160 - 60, 90).g, 0.02 * misty.at(misty.inscatter, 160 + 80, 90).g);
}

TEST_F(TerrainPicture, ASunlitSlopeHasNoAcne) {
    Scene scene = landOf(2000, [](glm::ivec3 at) { return 3 * at.x; });
    scene.sun->azimuth = 70;
    scene.sun->elevation = 25;
    lookDown(scene, 800);
    const double expected = 1000 * 0.5 / pi * glm::dot(glm::normalize(Vec3(-0.3, 1, 0)), directionOf({70, 25}));
    const auto [darkest, brightest] = std::ranges::minmax(shoot(scene).luminances());
    EXPECT_NEAR(darkest / expected, 1, 0.03);
    EXPECT_NEAR(brightest / expected, 1, 0.03);
}

TEST_F(TerrainPicture, IsColouredByHeightOrByADrapedImage) {
    Scene scene = landOf(40000, [](glm::ivec3 at) { return 15 * at.x; });
    scene.terrain->material.reset();
    lookDown(scene, 20000);
    const Shot natural = shoot(scene);
    const Vec3 lowland = natural.at(natural.albedo, 10, 90);
    EXPECT_GT(lowland.g, 1.2 * std::max(lowland.r, lowland.b));
    EXPECT_GT(natural.at(natural.albedo, 310, 90).b, 0.8) << "snow";

    scene.terrain->image =
        writePng16(folder / "map.png", {8, 8},
                   gridOf({8, 8, 1}, [](glm::ivec3 at) { return at.x < 4 && at.y < 4 ? 65535 : 0; }).values);
    const Shot draped = shoot(scene);
    EXPECT_NEAR(draped.at(draped.albedo, 60, 20).g, 1, 0.01);
    EXPECT_LT(draped.at(draped.albedo, 260, 20).g + draped.at(draped.albedo, 60, 160).g, 0.01);
}

TEST_F(TerrainPicture, WhatItBuriesIsNamedWithTheHeightThere) {
    Scene scene = landOf(4000, [](glm::ivec3 at) { return 300 + at.x; });
    scene.shapes = {Shape{}};
    Warnings warnings;
    unwrap(checkScene(scene, Assets(), warnings));
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_TRUE(warnings[1].remedy.ends_with("y = 400.0")) << warnings[1].remedy;
}

TEST_F(TerrainPicture, ValleyFogFillsHollowsAndLeavesPeaksClear) {
    Scene scene = landOf(4000, [](glm::ivec3 at) { return 300 + (6 * std::abs(at.x - 100)); });
    unwrap(applyPreset(scene, "valley-fog", Assets()));
    scene.sky.model = SkyModel::None;
    lookDown(scene, 2200);
    const Shot shot = shoot(scene);
    double alongValley = 0;
    for (int y = 0; y < 180; ++y) alongValley += shot.at(shot.transmittance, 160, y).g / 180;
    EXPECT_LT(alongValley, 0.6);
    EXPECT_GT(shot.at(shot.transmittance, 2, 90).g, 0.99);
}

}  // namespace
}  // namespace airlight::test
