#include <algorithm>
#include <cmath>

#include "support/rendering.h"

namespace airlight::test {
namespace {

using RendererTest = RenderTest;

Scene busyScene() {
    return sceneFrom(R"(
        render = { size = [80, 45], samples = 4 }
        ground.enabled = true
        shape = [{ kind = "sphere" }, { position = [2, 0, 0], rotation = [0, 30, 0] }]
        light = [{ position = [1, 2, 1], intensity = 20000 }]
        fog = [{ visibility = 30, scale_height = 1 }]
        classic_fog = { density = 0.03 })");
}

TEST_F(RendererTest, LayersComposeToThePicture) {
    const Shot shot = shoot(busyScene());
    ASSERT_TRUE(shot.finiteAndNonNegative());
    for (int i = 0; i < 80 * 45; ++i) {
        const auto at = [&](const std::vector<float>& layer) { return shot.at(layer, i % 80, i / 80); };
        ASSERT_LT(glm::distance(at(shot.surface) * at(shot.transmittance) + at(shot.inscatter), at(shot.radiance)),
                  1e-4 * glm::length(at(shot.radiance)));
    }
    const Shot plain{unwrap(renderer.render(busyScene(), PictureContent::Radiance))};
    EXPECT_LT(difference(shot, plain), 1e-5);
    EXPECT_TRUE(plain.depth.empty());
}

TEST_F(RendererTest, DepthIsAxialAndAlphaIsCoverage) {
    Scene scene = darkScene({32, 32});
    scene.render.samples = 32;
    scene.camera.fov = 90;
    scene.shapes = {glowing(ShapeKind::Box, {-49.75, 0, -16.0005}, {100, 100, 1e-3}, 1)};
    const Shot shot = shoot(scene);
    EXPECT_NEAR(shot.at(shot.depth, 0, 0).x, 16, 1e-3);
    EXPECT_TRUE(std::isinf(shot.at(shot.depth, 16, 0).x));
    EXPECT_NEAR(shot.radiance[(4 * 16) + 3], 0.25, 0.04);
}

TEST_F(RendererTest, GivesTheSameBitsWhateverCameBefore) {
    const Shot first = shoot(busyScene());
    Scene other = busyScene();
    other.render.seed = 1;
    EXPECT_NE(shoot(other).radiance, first.radiance);
    for (const char* between : {"[sun]\nelevation = 3\n[sky]\naerosol_depth = 0.4",
                                "[camera]\nprojection = 'equirect'\n[[shape]]\nsize = 90"}) {
        Scene scene = sceneFrom(between);
        scene.render = {.size = {50, 30}, .samples = 1};
        shoot(scene);
        const Shot again = shoot(busyScene());
        EXPECT_EQ(again.radiance, first.radiance);
        EXPECT_EQ(again.display, first.display);
    }
}

TEST_F(RendererTest, EveryQualityShowsTheSamePicture) {
    Scene scene = busyScene();
    scene.render = {.size = {640, 360}, .samples = 2};
    const Shot best = shoot(scene);
    for (const Quality quality : {Quality::Draft, Quality::Realtime}) {
        scene.render.quality = quality;
        const Shot shot = shoot(scene);
        ASSERT_EQ(shot.size, best.size);
        EXPECT_LT(difference(best, shot), 0.04);
    }
}

TEST_F(RendererTest, APanoramaHasNorthInTheCentreAndEastToItsRight) {
    Scene scene = darkScene({120, 60});
    scene.camera = {.position = Vec3(0), .lookAt = Vec3(1, 1, 1), .projection = Projection::Equirect};
    const std::vector<Bearing> bearings{{0, 0}, {90, 0}, {-90, 0}, {178, 0}, {45, 60}, {-130, -65}};
    for (std::size_t i = 0; i < bearings.size(); ++i) {
        scene.shapes.push_back(
            glowing(ShapeKind::Sphere, 10.0 * directionOf(bearings[i]), Vec3(4), static_cast<double>(i + 1)));
    }
    const Shot shot = shoot(scene);
    for (std::size_t i = 0; i < bearings.size(); ++i) {
        const auto x = static_cast<int>(60 + (bearings[i].azimuth / 3));
        const auto y = static_cast<int>(30 - (bearings[i].elevation / 3));
        EXPECT_NEAR(shot.luminance(x, y), static_cast<double>(i + 1), 1e-4);
        EXPECT_NEAR(shot.at(shot.depth, x, y).x, 8, 0.1);
    }
}

TEST_F(RendererTest, FramesAnyShapeWholeAndLarge) {
    for (const Vec3 size : {Vec3(0.002), Vec3(1, 40, 1), Vec3(9000, 100, 5000)}) {
        for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
            const Shot shot = shoot({.render = {.size = {160, 90}, .samples = 1},
                                     .camera = {.projection = projection},
                                     .shapes = {{.size = size}}});
            double reach = 0;
            for (int i = 0; i < 160 * 90; ++i) {
                const glm::dvec2 place = glm::abs(shot.screen(i % 160, i / 160));
                if (shot.radiance[(4 * i) + 3] > 0) reach = std::max({reach, place.x, place.y});
            }
            EXPECT_NEAR(reach, 0.82, 0.1);
        }
    }
}

TEST_F(RendererTest, WhatIsHiddenIsAsIfAbsent) {
    Scene hidden = busyScene();
    hidden.shapes[1].hidden = hidden.lights[0].hidden = hidden.fogs[0].hidden = true;
    hidden.classicFog = ClassicFog{.hidden = true};
    hidden.moon = Moon{.illuminance = 1e5, .hidden = true};
    const Scene absent{.render = hidden.render, .ground = hidden.ground, .shapes = {hidden.shapes[0]}};
    EXPECT_EQ(shoot(hidden).radiance, shoot(absent).radiance);
}

TEST_F(RendererTest, WireframeDarkensEdgesAndLeavesFaces) {
    Scene scene = darkScene({101, 101});
    scene.shapes = {{.position = {0, 0, -2}}};
    scene.render.wireframe = true;
    const Shot shot = shoot(scene);
    EXPECT_LT(shot.centre(shot.albedo).g, 0.05) << "the diagonal";
    EXPECT_EQ(shot.at(shot.albedo, 60, 50).g, 0.5);
}

TEST_F(RendererTest, AnExposureChangeKeepsTheSamples) {
    Scene scene = busyScene();
    const Shot before = shoot(scene);
    scene.exposure.compensation = 1;
    ASSERT_TRUE(renderer.setScene(scene, PictureContent::Layers));
    EXPECT_EQ(renderer.samplesDone(), 4);
    ASSERT_TRUE(renderer.refine());
    EXPECT_NEAR(unwrap(renderer.picture()).ev100, before.ev100 - 1, 1e-5);
}

TEST_F(RendererTest, ErrorsAndCancellingAreValues) {
    EXPECT_FALSE(renderer.refine());
    EXPECT_EQ(renderer.render({.sun = Sun{.elevation = 100}}).error().key, "sun.elevation");
    EXPECT_EQ(
        renderer.render(busyScene(), PictureContent::Display, [](double done) { return done < 0.5; }).error().code,
        ErrorCode::Cancelled);
    EXPECT_EQ(shoot(darkScene({1, 1})).display, (std::vector<std::uint8_t>{0, 0, 0, 255}));
}

}  // namespace
}  // namespace airlight::test
