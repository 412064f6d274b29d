#include <algorithm>
#include <cmath>

#include "render/fog/two_stream.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using FogLight = RenderTest;

TEST(TwoStream, ConservesEnergyWithoutAbsorption) {
    for (const double depth : {0.01, 0.3, 5.0}) {
        const std::vector<StreamLayer> layers(10, {.depth = depth, .albedo = Vec3(1), .anisotropy = 0.4});
        const std::vector<Streams> faces = solveTwoStream(layers, Vec3(0), {.beam = 1, .beamCosine = 0.5});
        EXPECT_NEAR(faces.back().up.g + faces.front().down.g + std::exp(-10 * depth / 0.5), 1, 1e-6);
    }
}

TEST(TwoStream, TransmitsDiffuseLightAsTheClosedFormSays) {
    const std::vector<StreamLayer> layers(7, {.depth = 1, .albedo = Vec3(1), .anisotropy = 0.3});
    EXPECT_NEAR(solveTwoStream(layers, Vec3(0), {.fromAbove = 1}).front().down.g, 1 / (1 + (0.75 * 0.7 * 7)), 1e-3);
}

TEST_F(FogLight, WhiteFogUnderAUniformSkyIsAsBrightAsTheSky) {
    Scene scene = darkScene();
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    for (const double depth : {0.1, 2.0, 20.0}) {
        scene.fogs = {{.kind = FogKind::Layer, .extinction = depth / 20, .bottom = -10, .top = 10}};
        const auto [darkest, brightest] = std::ranges::minmax(shoot(scene).luminances());
        EXPECT_NEAR(darkest, 100, 1);
        EXPECT_NEAR(brightest, 100, 1);
    }
}

TEST_F(FogLight, SingleScatteringOfTheSunMatchesItsClosedForm) {
    // Looking up through a layer at a sun overhead, every path has the same length.
    Scene scene = darkScene();
    scene.render.indirect = false;
    scene.render.samples = 16;
    scene.camera.lookAt = Vec3(0, 1, 0);
    scene.sun = Sun{.elevation = 90, .illuminance = 1000, .color = Color{}, .disc = false};
    scene.fogs = {{.kind = FogKind::Layer,
                   .extinction = 0.01,
                   .albedo = Color::grey(0.8),
                   .anisotropy = 0.3,
                   .bottom = 10,
                   .top = 110}};
    const double phase = (1 - 0.09) / (4 * pi * std::pow(1 - 0.3, 3));
    EXPECT_NEAR(shoot(scene).centreLuminance() / (1000 * 0.8 * phase * std::exp(-1)), 1, 0.02);
}

TEST_F(FogLight, AbsorbingFogDimsSunlightByBeersLaw) {
    Scene scene = darkScene();
    scene.camera = {.position = Vec3(0, 1, 0), .lookAt = Vec3(0)};
    scene.ground = {
        .enabled = true, .height = 0, .material = {.shading = Shading::Lambert, .baseColor = Color::grey(0.5)}};
    scene.sun = Sun{.elevation = 30, .illuminance = 1000, .color = Color{}};
    scene.fogs = {{.kind = FogKind::Layer, .extinction = 0.02, .albedo = Color::grey(0), .bottom = 10, .top = 30}};
    EXPECT_NEAR(shoot(scene).centreLuminance() / (1000 * 0.5 * 0.5 / pi * std::exp(-0.8)), 1, 0.005);
}

TEST_F(FogLight, AnOpaqueBankShowsItsEmission) {
    Scene scene = darkScene();
    scene.fogs = {{.visibility = 10, .albedo = Color::grey(0), .emission = {3, 2, 1}, .height = 1000}};
    const Shot shot = shoot(scene);
    EXPECT_LT(glm::distance(shot.centre(shot.radiance), Vec3(3, 2, 1)), 1e-3);
}

TEST_F(FogLight, APoleAgainstFarFogHasNoOutline) {
    Scene scene = darkScene({96, 54});
    scene.render.samples = 16;
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    scene.shapes = {glowing(ShapeKind::Box, {0.03, 0, -5}, {0.5, 20, 0.1}, 0),
                    glowing(ShapeKind::Box, {0, 0, -300}, {900, 900, 1}, 0)};
    scene.fogs = {{.visibility = 50, .height = 50}};
    const Shot shot = shoot(scene);
    const double pole = shot.luminance(48, 27);
    const double background = shot.luminance(30, 27);
    int blended = 0;
    for (int x = 40; x < 56; ++x) {
        EXPECT_GT(shot.luminance(x, 27), 0.99 * pole);
        EXPECT_LT(shot.luminance(x, 27), 1.01 * background);
        blended += shot.luminance(x, 27) > 1.1 * pole && shot.luminance(x, 27) < 0.95 * background ? 1 : 0;
    }
    EXPECT_GT(blended, 0) << "the edge is anti-aliased";
}

TEST_F(FogLight, GroundMeetsSkyWithoutASeam) {
    Scene scene = sceneFrom("[render]\nsize = [33, 200]\n[ground]\nenabled = true\n[[fog]]\nvisibility = 400");
    scene.camera = {.position = Vec3(0, 20, 0), .lookAt = Vec3(0, 20, -1), .fov = 4};
    const Shot shot = shoot(scene);
    ASSERT_TRUE(std::isinf(shot.at(shot.depth, 16, 99).x) && std::isfinite(shot.at(shot.depth, 16, 101).x));
    for (int y = 80; y < 120; ++y) EXPECT_NEAR(shot.luminance(16, y + 1) / shot.luminance(16, y), 1, 0.005) << y;
}

TEST_F(FogLight, AShallowBankSeenFromAboveShowsNoSlices) {
    Scene scene = sceneFrom(
        "render = { samples = 1, size = [64, 180] }\nground.enabled = true\nsun = { azimuth = 30, elevation = 8 }\n"
        "shape = [{}]\nfog = [{ kind = 'layer', top = 50, visibility = 50 }]");
    scene.camera = {.position = Vec3(0, 500, 0), .lookAt = Vec3(0, 0, -1000)};
    const Shot shot = shoot(scene);
    for (int y = 1; y < 180; ++y) EXPECT_NEAR(shot.luminance(32, y) / shot.luminance(32, y - 1), 1, 0.02) << y;
}

TEST_F(FogLight, AWallShadowsTheFogBehindIt) {
    Scene scene = darkScene();
    scene.render.indirect = false;
    scene.sun = Sun{.azimuth = 90, .elevation = 0, .illuminance = 1000};
    scene.shapes = {glowing(ShapeKind::Box, {60, 30, -30}, {1, 60, 100}, 0)};
    scene.fogs = {{.kind = FogKind::Volume, .extinction = 0.01, .position = {0, 0, -30}, .size = Vec3(40)}};
    const Shot shot = shoot(scene);
    EXPECT_GT(shot.luminance(32, 28), 1);
    EXPECT_LT(shot.luminance(32, 8), 1e-3);
}

}  // namespace
}  // namespace airlight::test
