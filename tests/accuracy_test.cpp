// The limits of docs/accuracy.md, at a size that tests can afford.
#include <airlight/comparison.h>
#include <airlight/reference.h>
#include <airlight/scene_file.h>

#include <fstream>
#include <sstream>

#include "support/rendering.h"

namespace airlight::test {
namespace {

const std::filesystem::path bench = AIRLIGHT_SOURCE_DIR "/bench";

Scene sceneNamed(const std::string& name) {
    Warnings warnings;
    return unwrap(loadScene(bench / (name + ".toml"), warnings));
}

Picture tableOf(const std::string& name) {
    Picture table{.size = {16, 9}};
    std::ifstream file(bench / (name + ".csv"));
    for (std::string line; std::getline(file, line);) {
        std::istringstream cells(line.starts_with('#') ? "" : line);
        for (std::string cell; std::getline(cells, cell, ',');)
            table.radiance.insert(table.radiance.end(), {std::stof(cell), std::stof(cell), std::stof(cell), 1});
    }
    return table;
}

Picture traced(Scene scene, int samples) {
    scene.render.size = {64, 36};
    scene.render.samples = samples;
    return unwrap(unwrap(Reference::create(scene)).render(PictureContent::Radiance));
}

class Accuracy : public RenderTest {
protected:
    void expectWithinLimits(Scene scene, const Picture& truth) {
        scene.render.size = {320, 180};
        scene.render.samples = 6;
        for (const auto& [quality, limit] : {std::pair(Quality::Realtime, 0.15), std::pair(Quality::Final, 0.06)}) {
            scene.render.quality = quality;
            const Comparison found = unwrap(compare(shoot(scene), truth));
            EXPECT_LT(found.blockError, std::hypot(limit, found.blockNoise.value_or(0)));
        }
    }
};

TEST_F(Accuracy, TheColonnadeMatchesCycles) {
    for (const std::string name : {"sunrise", "noon", "night"}) {
        SCOPED_TRACE(name);
        expectWithinLimits(sceneNamed(name), tableOf(name));
    }
}

TEST_F(Accuracy, ARoomLitThroughItsWindow) {
    expectWithinLimits(sceneNamed("interior"), traced(sceneNamed("interior"), 1024));
}

TEST_F(Accuracy, AClearTwilight) { expectWithinLimits(sceneNamed("twilight"), traced(sceneNamed("twilight"), 1024)); }

TEST_F(Accuracy, MistInMountainsAtSunset) {
    expectWithinLimits(sceneNamed("mountains"), traced(sceneNamed("mountains"), 512));
}

TEST_F(Accuracy, TheWideGlowOfALampInThickFog) {
    Scene scene = darkScene();
    scene.lights = {{.position = {1, 0.5, -8}}};
    scene.fogs = {{.kind = FogKind::Volume, .extinction = 0.15, .albedo = Color::grey(0.95), .size = Vec3(40)}};
    const Picture truth = traced(scene, 512);
    expectWithinLimits(scene, truth);
    scene.render = {.size = {64, 36}, .indirect = false};
    EXPECT_LT(unwrap(compare(shoot(scene), truth)).bias, -0.5);
}

TEST_F(Accuracy, ASunlitCloud) {
    Scene scene = sceneFrom(R"(
        camera = {position = [0, 900, 500], look_at = [0, 1000, 0], fov = 25}
        sun = {azimuth = 250, elevation = 30}
        [[fog]]
        kind = "volume"
        shape = "ellipsoid"
        position = [0, 1000, 0]
        size = [300, 180, 240]
        softness = 30
        extinction = 0.08
        albedo = 1
        anisotropy = 0.8)");
    expectWithinLimits(scene, traced(scene, 512));
}

}  // namespace
}  // namespace airlight::test
