// Lamps with a size, and lamps in bulbs.
#include "support/every_quality.h"

namespace airlight::test {
namespace {

class AreaLamp : public EveryQuality {
protected:
    AreaLamp() {
        look({0, 0.2, 0.1}, Vec3(0));
        scene.shapes = {{.kind = ShapeKind::Plane, .size = Vec3(0.2), .material = whitePaint}};
        scene.lights = {{.kind = LightKind::Rect, .position = {0, 1, 0}, .size = Vec2(1), .luminance = 100}};
    }

    Light& lamp() { return scene.lights.front(); }

    void expectLux(double lux) { EXPECT_NEAR(pi * draw().meanLuminance(), lux, lux * allowance()); }
};

TEST_P(AreaLamp, EachShapeGivesItsIlluminance) {
    expectLux(0.2395 * pi * 100);
    lamp().lumens = pi * 200;
    expectLux(0.2395 * pi * 200);

    lamp() = {.kind = LightKind::Disc, .position = {0, 1, 0}, .size = Vec2(1.5), .luminance = 100};
    expectLux(pi * 100 * 0.75 * 0.75 / ((0.75 * 0.75) + 1));

    // A thin tube is a line, each metre of which has its diameter times its luminance in candela.
    lamp() = {.kind = LightKind::Tube,
              .position = {0, 1, 0},
              .direction = {1, 0, 0},
              .size = Vec2(0.02, 2),
              .luminance = 100};
    expectLux(100 * 0.02 * (0.5 + (pi / 4)));
}

TEST_P(AreaLamp, ItsBackIsDark) {
    lamp().direction = {0, 1, 0};
    EXPECT_LT(draw().meanLuminance(), 1e-6);
}

TEST_P(AreaLamp, HalfHiddenItGivesHalfItsLight) {
    scene.shapes.push_back(
        {{}, {1, 0.6, 0}, Vec3(0), {2, 0.001, 2}, {.shading = Shading::Lambert, .baseColor = Color::grey(0)}});
    expectLux(0.2395 * pi * 100 / 2);
}

TEST_P(AreaLamp, TheCameraAndAMirrorSeeItsLuminance) {
    scene.shapes.front().material = {.baseColor = {}, .metallic = 1, .roughness = 0};
    look({0, 0.5, 0.1}, Vec3(0));
    EXPECT_NEAR(draw().meanLuminance(), 100, 100 * allowance());
    look({0, 0.5, 0.1}, lamp().position);
    EXPECT_NEAR(draw().meanLuminance(), 100, 100 * allowance());
}

TEST_P(AreaLamp, ItsHighlightOnRoughMetalIsTheReferences) {
    scene.shapes.front().material = {.baseColor = {}, .metallic = 1, .roughness = 0.45};
    look({0, 0.5, 0.3}, Vec3(0));
    const double expected = traced(1024).meanLuminance();
    scene.render.seed = 1;
    EXPECT_NEAR(draw().meanLuminance(), expected, expected * allowance());
}

TEST_P(AreaLamp, ItsGlowInFogIsTheReferences) {
    scene.shapes.clear();
    scene.render.indirect = false;
    scene.fogs = {{.kind = FogKind::Volume, .extinction = 0.05, .size = Vec3(6)}};
    look({0, 0.3, 4}, {0, 0.3, 0}, 10);
    const double expected = traced(1024).meanLuminance();
    scene.render.seed = 1;
    EXPECT_NEAR(draw(512).meanLuminance(), expected, expected * allowance());
}

TEST_P(AreaLamp, APointLampShinesOutOfItsGlowingBulb) {
    lamp() = {.position = {0, 1, 0}, .intensity = 100};
    scene.shapes.push_back(glowing(ShapeKind::Sphere, lamp().position, Vec3(0.1), 1));
    expectLux(100);
}

INSTANTIATE_TEST_SUITE_P(, AreaLamp, everyQuality(), nameOfQuality);

}  // namespace
}  // namespace airlight::test
