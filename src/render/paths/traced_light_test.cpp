#include <airlight/reference.h>

#include <algorithm>

#include "support/rendering.h"

namespace airlight::test {
namespace {

/// Planes of no thickness round a cube about the origin. The last is its lid.
std::vector<Shape> planesRound(double side, Material material) {
    material.cull = Cull::None;
    const double half = side / 2;
    const auto plane = [&](Vec3 position, Vec3 rotation) {
        return Shape{.kind = ShapeKind::Plane,
                     .position = position,
                     .rotation = rotation,
                     .size = {side, 0, side},
                     .material = material};
    };
    return {plane({-half, 0, 0}, {0, 0, -90}), plane({half, 0, 0}, {0, 0, 90}), plane({0, 0, -half}, {90, 0, 0}),
            plane({0, 0, half}, {-90, 0, 0}),  plane({0, -half, 0}, {0, 0, 0}), plane({0, half, 0}, {180, 0, 0})};
}

std::vector<double> blocksOf(const Shot& shot) {
    constexpr int side = 10;
    const int columns = shot.size.width / side;
    std::vector<double> blocks(std::size_t{1} * columns * (shot.size.height / side));
    for (int y = 0; y < shot.size.height; ++y)
        for (int x = 0; x < shot.size.width; ++x) blocks.at((y / side * columns) + (x / side)) += shot.luminance(x, y);
    return blocks;
}

double mostChangeOfABlock(const Shot& before, const Shot& after) {
    const std::vector<double> old = blocksOf(before);
    const std::vector<double> now = blocksOf(after);
    double most = 0;
    for (std::size_t i = 0; i < now.size(); ++i) most = std::max(most, std::abs((now[i] / old[i]) - 1));
    return most;
}

const Material chrome{.baseColor = {}, .metallic = 1, .roughness = 0};

class TracedLight : public RenderTest, public testing::WithParamInterface<Quality> {
protected:
    TracedLight() { scene.render = {.size = scene.render.size, .quality = GetParam(), .samples = 4}; }

    Scene scene = darkScene({160, 90});
};

TEST_P(TracedLight, NoDaylightPassesWallsOfNoThickness) {
    scene.camera = {.position = Vec3(1, 0.5, 1.5), .lookAt = Vec3(-2, 0, -2), .fov = 80};
    scene.shapes = planesRound(4, {.baseColor = Color::grey(0.6)});
    scene.lights = {{.position = {0, 1, 0}, .intensity = 100}};
    const Shot atNight = shoot(scene);
    scene.sun = Sun{.azimuth = 150, .elevation = 60};
    scene.sky = {};
    EXPECT_LT(mostChangeOfABlock(atNight, shoot(scene)), 0.05);
}

TEST_P(TracedLight, AnOpenBoxOfRoughWhiteMetalVanishesUnderAUniformSky) {
    scene.camera = {.position = Vec3(0, 2, 0.2), .lookAt = Vec3(0), .fov = 25};
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(1)};
    scene.shapes = planesRound(2, {.baseColor = {}, .metallic = 1, .roughness = 1});
    scene.shapes.pop_back();
    EXPECT_NEAR(shoot(scene).meanLuminance(), 1, 0.05);
}

TEST_P(TracedLight, AMirrorShowsWhatIsBehindTheCameraWithSharpEdges) {
    scene.camera = {.position = Vec3(0), .lookAt = Vec3(0, 0, -1), .fov = 20};
    scene.shapes = {{.position = {0, 0, -2}, .size = {4, 4, 0.1}, .material = chrome},
                    glowing(ShapeKind::Box, {-2, 0, 2}, {4, 4, 0.1}, 100)};
    const Shot shot = shoot(scene);
    EXPECT_NEAR(shot.luminance(77, 45), 100, 1);
    EXPECT_LT(shot.luminance(82, 45), 1);
}

TEST_P(TracedLight, FogDimsAReflectionAlongItsWholeWay) {
    scene.camera = {.position = Vec3(0), .lookAt = Vec3(0, 0, -1), .fov = 5};
    scene.shapes = {{.position = {0, 0, -2.05}, .size = {4, 4, 0.1}, .material = chrome},
                    glowing(ShapeKind::Box, {0, 0, 6.05}, {4, 4, 0.1}, 100)};
    scene.fogs = {{.extinction = 0.1, .albedo = Color::grey(0), .height = 1000}};
    EXPECT_NEAR(shoot(scene).meanLuminance(), 100 * std::exp(-0.1 * (2 + 8)), 1);
}

TEST_P(TracedLight, EveryOneOfManyLampsCastsAShadow) {
    scene.camera = {.position = Vec3(0, 0.5, 0.1), .lookAt = Vec3(0), .fov = 30};
    scene.ground = {.enabled = true, .height = 0};
    scene.render.indirect = false;
    // More than there are shadow maps for.
    for (int i = 0; i < 360; ++i) scene.lights.push_back({.position = {0.003 * i, 3, 0}, .intensity = 20});
    scene.render.size = {16, 9};
    scene.shapes = {{.position = {20, 1, 0}, .size = {4, 0.1, 4}}};
    const double open = shoot(scene).meanLuminance();
    EXPECT_GT(open, 10);
    scene.shapes[0].position.x = 0;
    EXPECT_LT(shoot(scene).meanLuminance(), 1e-3 * open);
}

TEST_P(TracedLight, AFloorFarBelowLightsACeilingEvenly) {
    scene.sun = Sun{.elevation = 40, .illuminance = 1000};
    scene.camera = {.position = Vec3(0, 28, 2), .lookAt = Vec3(0, 30, 0), .fov = 25};
    scene.ground = {.enabled = true, .height = 0, .material = {.shading = Shading::Lambert}};
    scene.shapes = {{.position = {0, 30, 0}, .size = {8, 0.2, 8}},
                    {.position = {3.5, 15, 3.5}, .size = {0.3, 30, 0.3}}};
    const auto [darkest, brightest] = std::ranges::minmax(blocksOf(shoot(scene)));
    EXPECT_GT(darkest, 0.9 * brightest);
}

TEST_P(TracedLight, HazeInARoomHasTheLightOfTheReference) {
    scene.render.size = {40, 20};
    scene.camera = {.position = Vec3(1.5, 0, 1.5), .lookAt = Vec3(-2, 0, -2), .fov = 50};
    scene.shapes = planesRound(4, {.baseColor = Color::grey(0.8)});
    scene.shapes.push_back(glowing(ShapeKind::Box, {1, 1.5, -1.5}, Vec3(0.2), 1000));
    scene.fogs = {{.kind = FogKind::Volume, .extinction = 0.15, .size = Vec3(4)}};
    const double drawn = shoot(scene).meanLuminance();
    scene.render = {.size = scene.render.size, .quality = Quality::Reference, .samples = 32};
    EXPECT_NEAR(drawn / Shot{unwrap(unwrap(Reference::create(scene)).render(PictureContent::Radiance))}.meanLuminance(),
                1, 0.05);
}

INSTANTIATE_TEST_SUITE_P(, TracedLight, testing::Values(Quality::Realtime, Quality::Final));

using FinalFilter = RenderTest;

TEST_F(FinalFilter, IsSmootherThanItsSamplesAndKeepsTheirLight) {
    Scene scene = darkScene({160, 90});
    scene.camera = {.position = Vec3(1.5, 0, 1.5), .lookAt = Vec3(0, 0, -2), .fov = 20};
    scene.shapes = planesRound(4, {.baseColor = Color::grey(0.7)});
    scene.shapes.push_back(glowing(ShapeKind::Box, {1, 1.8, 1.5}, Vec3(0.2), 1000));
    const auto noiseAt = [&](int samples) {
        scene.render.samples = samples;
        scene.render.seed = 1;
        const Shot first = shoot(scene);
        scene.render.seed = 2;
        return Vec2(difference(first, shoot(scene)) * std::sqrt(samples), first.meanLuminance());
    };
    // Under four samples there is no variance to go by.
    const Vec2 ratios = noiseAt(4) / noiseAt(3);
    EXPECT_LT(ratios.x, 0.7);
    EXPECT_NEAR(ratios.y, 1, 0.01);
}

using Mirrors = RenderTest;

TEST_F(Mirrors, ShowInMirrorsInFinal) {
    Scene scene = darkScene({64, 36});
    scene.camera = {.position = Vec3(0), .lookAt = Vec3(0, 0, -1), .fov = 3};
    Material half = chrome;
    half.baseColor = Color::grey(0.5);
    // The view turns left, then back past the camera, then left again.
    scene.shapes = {{.position = {0, 0, -3}, .rotation = {0, -45, 0}, .size = {2, 2, 0.01}, .material = half},
                    {.position = {-3, 0, -3}, .rotation = {0, 45, 0}, .size = {2, 2, 0.01}, .material = half},
                    {.position = {-3, 0, 3}, .rotation = {0, 45, 0}, .size = {2, 2, 0.01}, .material = half},
                    glowing(ShapeKind::Box, {-8, 0, 3}, {0.1, 2, 2}, 100)};
    EXPECT_NEAR(shoot(scene).meanLuminance(), 100 * 0.5 * 0.5 * 0.5, 0.3);
}

class LiveLight : public RenderTest {
protected:
    LiveLight() {
        scene.render = {.size = scene.render.size, .quality = Quality::Realtime, .samples = 1};
        scene.camera = {.position = Vec3(1, 0.5, 1.5), .lookAt = Vec3(-2, 0, -2), .fov = 80};
        scene.shapes = planesRound(4, {.baseColor = Color::grey(0.7)});
        scene.shapes.push_back({.position = {-1, -1.5, -1}});
        scene.lights = {{.position = {0, 1, 0}, .intensity = 100}, {.position = {1, 1, 0}, .intensity = 1}};
    }

    Shot nextFrame() {
        unwrap(renderer.setScene(scene, PictureContent::Radiance));
        unwrap(renderer.refine());
        return {unwrap(renderer.picture())};
    }

    Scene scene = darkScene({160, 90});
};

TEST_F(LiveLight, OfALampThatGoesOutIsGoneInTwoFrames) {
    for (int frame = 0; frame < 6; ++frame) {
        scene.camera.position->x -= 0.01;
        nextFrame();
    }
    const double lit = nextFrame().meanLuminance();
    scene.lights[0].intensity = 0;
    nextFrame();
    scene.camera.position->x -= 0.01;
    const double left = nextFrame().meanLuminance();
    EXPECT_NEAR(left, shoot(scene).meanLuminance(), 0.05 * lit);
}

TEST_F(LiveLight, HoldsStillWhileNothingMoves) {
    scene.render.samples.reset();
    for (int frame = 0; frame < 8; ++frame) {
        scene.shapes.back().position.x += 0.01;
        nextFrame();
    }
    Shot before = nextFrame();
    for (int frame = 0; frame < 20; ++frame) {
        Shot now = nextFrame();
        EXPECT_LT(mostChangeOfABlock(before, now), 0.02) << frame;
        before = std::move(now);
    }
}

TEST_F(LiveLight, LeavesNoTrailBehindAMovingThing) {
    scene.shapes.back() = glowing(ShapeKind::Box, {-1.5, 0, -1}, Vec3(0.4), 0);
    scene.shapes.back().material.baseColor = Color::grey(0);
    Shot moving = nextFrame();
    for (int frame = 0; frame < 8; ++frame) {
        scene.shapes.back().position.x += 0.2;
        moving = nextFrame();
    }
    scene.render.samples = 16;
    EXPECT_LT(mostChangeOfABlock(shoot(scene), moving), 0.2);
}

}  // namespace
}  // namespace airlight::test
