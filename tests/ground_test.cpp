

#include <algorithm>

#include "support/every_quality.h"
#include "support/grid_files.h"

namespace airlight::test {
namespace {

class GroundLook : public EveryQuality {
protected:
    GroundLook() {
        scene.render.size = {32, 32};
        scene.camera = {
            .position = Vec3(0, 5, 0), .lookAt = Vec3(0), .projection = Projection::Orthographic, .height = 4};
        scene.sun =
            Sun{.azimuth = 90, .elevation = 45, .illuminance = 100 * pi * std::numbers::sqrt2, .color = Color{}};
        scene.ground = {.enabled = true, .height = 0};
    }

    ScratchFolder folder;
};

TEST_P(GroundLook, TheDefaultIsMottledAndKeepsItsMeanColour) {
    const auto plainAndMottled = [&](double metres) {
        scene.camera.height = metres;
        scene.ground.pattern.reset();
        Shot mottled = draw(16);
        scene.ground.pattern = 0;
        return std::pair(draw(16), std::move(mottled));
    };
    const auto [plain, mottled] = plainAndMottled(20);
    EXPECT_GT(difference(plain, mottled), 0.02);
    const auto [farPlain, farMottled] = plainAndMottled(400);
    EXPECT_NEAR(farMottled.meanLuminance() / farPlain.meanLuminance(), 1, allowance());
}

TEST_P(GroundLook, ATextureRepeatsInEachMetreAndWetGroundIsDarker) {
    scene.ground.material = whitePaint;
    scene.ground.material.texture = writePng16(folder / "t.png", {8, 1}, {65535, 65535, 65535, 65535, 0, 0, 0, 0});
    scene.ground.material.textureScale = Vec2(0.5);
    const Shot dry = draw(16);
    for (const int x : {4, 20}) {
        EXPECT_NEAR(dry.luminance(x, 16), 100, 100 * allowance());
        EXPECT_LT(dry.luminance(x + 8, 16), 100 * allowance());
    }
    scene.ground.material.wetness = 0.5;
    EXPECT_NEAR(draw(16).meanLuminance() / dry.meanLuminance(), 0.55, 0.55 * allowance());
}

TEST_P(GroundLook, ACatcherShowsOnlyTheShadowsOnIt) {
    scene.ground.shadowCatcher = true;
    scene.camera = {.position = Vec3(0, 1, 0), .lookAt = Vec3(0), .fov = 20};
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    scene.shapes = {
        {{}, {5, 10, 0}, Vec3(0), {0.01, 0.01, 0.01}, {.shading = Shading::Lambert, .baseColor = Color::grey(0)}}};
    const Shot open = draw(64);
    EXPECT_NEAR(open.meanLuminance(), 100, 100 * allowance());
    EXPECT_LT(open.radiance[3], allowance());

    scene.shapes.push_back({ShapeKind::Plane,
                            {0, 0.99, 0},
                            Vec3(0),
                            Vec3(0.01),
                            {.baseColor = Color::grey(0.5), .roughness = 0, .transmission = 1, .ior = 1}});
    scene.camera.near = 0.001;
    EXPECT_NEAR(draw(256).meanLuminance(), 50, 50 * allowance()) << "behind a tinted pane";
    scene.shapes.pop_back();

    // The sun gave half of the light.
    scene.shapes[0].position.x = 10;
    scene.shapes[0].size = {1, 0.01, 1};
    const Shot shaded = draw(64);
    EXPECT_NEAR(shaded.meanLuminance(), 50, 50 * allowance());
    EXPECT_NEAR(shaded.radiance[3], 0.5, allowance());
}

TEST_P(GroundLook, GlassAndEdgesLeaveNoBrightSpotsOnACatcher) {
    scene.render.size = {64, 64};
    scene.ground.shadowCatcher = true;
    scene.camera = {.position = Vec3(0, 4, 3), .lookAt = Vec3(0), .fov = 30};
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    scene.shapes = {{ShapeKind::Sphere,
                     {1.6, 0.5, 1},
                     Vec3(0),
                     Vec3(1),
                     {.baseColor = {}, .roughness = 0, .transmission = 1, .solid = true}},
                    {.position = {-0.5, 0.3, 0}, .size = Vec3(0.6), .material = {.baseColor = Color::grey(0.2)}}};
    const Shot shot = draw(64);
    std::vector<double> left;
    for (int pixel = 0; pixel < 64 * 48; ++pixel) left.push_back(shot.luminance(pixel / 64, pixel % 64));
    EXPECT_LT(std::ranges::max(left), 120);
    EXPECT_GT(std::ranges::min(left), 0);
}

TEST_P(GroundLook, NorthTurnsTerrainWithTheSun) {
    scene.ground = {};
    scene.terrain = Terrain{
        .file = writeExr(folder / "slope.exr", {2, 2}, {0, 0, 60, 60}), .size = Vec2(100), .material = whitePaint};
    scene.camera.position->y = 200;
    scene.sun->azimuth = 0;
    const double facingTheSun = draw(16).meanLuminance();
    EXPECT_GT(facingTheSun, 130);
    scene.place = Place{.north = 90};
    EXPECT_NEAR(draw(16).meanLuminance(), facingTheSun, facingTheSun * allowance());
    scene.terrain->followsNorth = false;
    EXPECT_LT(draw(16).meanLuminance(), 100);
}

INSTANTIATE_TEST_SUITE_P(, GroundLook, everyQuality(), nameOfQuality);

}  // namespace
}  // namespace airlight::test
