#include "support/every_quality.h"

namespace airlight::test {
namespace {

constexpr double waterIndex = 1.333;
const double reflectance = std::pow((waterIndex - 1) / (waterIndex + 1), 2);

class StillWater : public EveryQuality {
protected:
    StillWater() {
        scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
        scene.water = Water{.waves = 0, .visibility = -std::log(0.05) / 0.057};
    }

    Shot lookUp(double depth, double degreesFromZenith) {
        look({0, -depth, 0}, Vec3(0, -depth, 0) + directionOf({0, 90 - degreesFromZenith}), 0.5);
        scene.camera.near = 1e-3;
        return draw();
    }
};

TEST_P(StillWater, FromAboveReflectsTheSky) {
    look({0, 1, 0.01}, Vec3(0));
    EXPECT_NEAR(draw(2048).meanLuminance(), 100 * reflectance, 100 * reflectance * allowance());
}

TEST_P(StillWater, FromBelowTheSkyIsBrighterAndFillsACone) {
    const double inside = 100 * (1 - reflectance) * waterIndex * waterIndex;
    EXPECT_NEAR(lookUp(0.01, 1).meanLuminance(), inside, inside * allowance());
    EXPECT_GT(lookUp(0.01, 48.6 * (1 - allowance())).meanLuminance(), 0.5 * inside);
    EXPECT_LT(lookUp(0.01, 48.6 * (1 + allowance())).meanLuminance(), 0.01 * inside);
}

TEST_P(StillWater, AbsorbsRedFirst) {
    const Shot shot = lookUp(5, 1);
    const Vec3 expected = 100 * (1 - reflectance) * waterIndex * waterIndex * glm::exp(-5.0 * Vec3(0.28, 0.057, 0.009));
    EXPECT_LT(largest(glm::abs(shot.centre(shot.radiance) / expected - 1.0)), allowance());
}

TEST_P(StillWater, ACameraHalfInSeesAirAndWater) {
    look(Vec3(0), {0, 0, -1}, 30);
    scene.camera.near = 0.1;
    scene.shapes = {glowing(ShapeKind::Box, {0, 0, -5.15}, {20, 20, 0.1}, 100)};
    const Shot shot = draw();
    EXPECT_NEAR(shot.at(shot.radiance, 8, 6).r, 100, 100 * allowance());
    const double dimmed = 100 * std::exp(-0.28 * 5);
    EXPECT_NEAR(shot.at(shot.radiance, 8, 9).r, dimmed, dimmed * allowance());
}

TEST_P(StillWater, AnOverhangCastsAShaftOfShade) {
    scene.sky = {.model = SkyModel::None};
    scene.sun = Sun{.elevation = 89, .illuminance = 1000, .color = Color{}};
    scene.water->visibility = 20;
    look({0, -2, 0}, {0, -2, -1}, 40);
    scene.shapes = {{.position = {-100.1, 1, -50}, .size = {200, 0.1, 200}}};
    const Shot shot = draw(512);
    Vec2 sums(0);
    for (int y = 6; y < 16; ++y) sums += Vec2(shot.luminance(1, y), shot.luminance(14, y));
    EXPECT_GT(sums.y, 2 * sums.x);
}

TEST_P(StillWater, OverAPaleBedHasTheLightOfTheReference) {
    scene.sun = Sun{.elevation = 50, .illuminance = 1000, .color = Color{}};
    scene.water->visibility = 14;
    scene.ground = {.enabled = true, .height = -3, .material = {.shading = Shading::Lambert}};
    look({0, -1.5, 0}, {0, -1.5, -1}, 60);
    const double expected = traced(128).meanLuminance();
    scene.render.seed = 1;
    // Light that has scattered many times is a two-stream estimate on a device.
    EXPECT_NEAR(draw(128).meanLuminance(), expected, 0.1 * expected);
}

TEST_P(StillWater, MirrorsTheSunOntoACeiling) {
    scene.sky = {.model = SkyModel::None};
    scene.sun = Sun{.elevation = 30, .illuminance = 1000, .color = Color{}};
    scene.render.size = {96, 96};
    scene.shapes = {{.position = {0, 4, 0}, .size = {1, 0.1, 1}, .material = whitePaint}};
    look({0, 3, 0.01}, {0, 4, 0}, 20);
    // Fresnel's term is 0.0597 at 60 degrees. A device blurs the glitter, and finds it with few paths.
    const double expected = 1000 * 0.5 * 0.0597 / pi;
    EXPECT_NEAR(draw(8).meanLuminance(), expected, expected * (GetParam() == Quality::Reference ? allowance() : 0.1));
}

INSTANTIATE_TEST_SUITE_P(, StillWater, everyQuality(), nameOfQuality);

}  // namespace
}  // namespace airlight::test
