#include <algorithm>
#include <cmath>

#include "support/rendering.h"

namespace airlight::test {
namespace {

class Post : public RenderTest {
protected:
    static Vec3 meanCode(const Shot& shot) {
        Vec3 sum(0);
        for (std::size_t i = 0; i < shot.display.size(); i += 4)
            sum += Vec3(shot.display[i], shot.display[i + 1], shot.display[i + 2]);
        return sum * 4.0 / static_cast<double>(shot.display.size());
    }

    Shot flat(Color luminance, const Exposure& exposure) {
        Scene scene = darkScene({128, 128});
        scene.sky = {.model = SkyModel::Uniform, .luminance = luminance};
        scene.exposure = exposure;
        return shoot(scene);
    }
};

TEST_F(Post, ManualExposureFollowsItsFormula) {
    EXPECT_NEAR(meanCode(flat(Color::grey(300), {.ev100 = 10, .toneMap = ToneMap::None})).g,
                255 * srgbFromLinear(300 / (1.2 * 1024)), 0.1);
    const Shot brighter = flat(Color::grey(300), {.ev100 = 10, .compensation = 1, .toneMap = ToneMap::None});
    EXPECT_NEAR(meanCode(brighter).g, 255 * srgbFromLinear(600 / (1.2 * 1024)), 0.1);
    EXPECT_EQ(brighter.ev100, 9);
}

TEST_F(Post, ToneMapsKeepMidtonesAndRollOffHighlights) {
    const auto code = [&](double exposed, ToneMap toneMap) {
        return meanCode(flat(Color::grey(1.2 * exposed), {.ev100 = 0, .toneMap = toneMap})).g;
    };
    EXPECT_NEAR(code(0.18, ToneMap::Filmic), 255 * srgbFromLinear(0.18), 0.2);
    EXPECT_NEAR(code(0.54, ToneMap::Neutral), 255 * srgbFromLinear(0.5), 0.2);
    for (const ToneMap toneMap : {ToneMap::Filmic, ToneMap::Neutral}) {
        EXPECT_LT(code(1.5, toneMap), code(3, toneMap) - 1);
        EXPECT_GT(code(1000, toneMap), 254);
    }
}

TEST_F(Post, AutomaticExposureFollowsTheLightAndKeepsNightDark) {
    const Shot day = flat(Color::grey(5000), {});
    EXPECT_NEAR(flat(Color::grey(20000), {}).ev100, day.ev100 + 2, 0.01);
    const double night = meanCode(flat(Color::grey(0.01), {})).g;
    EXPECT_GT(night, 40);
    EXPECT_LT(night, meanCode(day).g - 40);
}

TEST_F(Post, BrightLampsGiveAUsablePicture) {
    for (const double candela : {1e4, 2e5}) {
        Scene scene = darkScene({96, 54});
        scene.camera = {.position = Vec3(0, 2, 6), .lookAt = Vec3(0)};
        scene.ground.enabled = true;
        scene.shapes = {{.kind = ShapeKind::Sphere}};
        scene.lights = {{.position = {1, 3, 1}, .intensity = candela}};
        const Shot shot = shoot(scene);
        EXPECT_NEAR(meanCode(shot).g, 95, 45);
        EXPECT_LT(std::ranges::count(shot.display, 255), 96 * 54 * 1.05) << "little but alpha is clipped";
    }
}

TEST_F(Post, WhiteBalanceNeutralisesItsTemperatureButLeavesRadiance) {
    const Color tungsten = toColor(0.4 * colorOfTemperature(3000));
    const Shot balanced = flat(tungsten, {.ev100 = 0, .whiteBalance = 3000});
    const Shot daylight = flat(toColor(0.4 * colorOfTemperature(6500)), {.ev100 = 0});
    EXPECT_LT(glm::distance(meanCode(balanced), meanCode(daylight)), 1);
    EXPECT_NEAR(balanced.centre(balanced.radiance).b, tungsten.b, 1e-6);
}

TEST_F(Post, BloomSpreadsLightOnTheDisplayOnly) {
    Scene scene = darkScene({128, 128});
    scene.shapes = {glowing(ShapeKind::Sphere, {0, 0, -10}, Vec3(1), 1000)};
    scene.exposure = {.ev100 = 0, .bloom = 0};
    const std::size_t beside = std::size_t{4} * (64 * 128 + 80);
    EXPECT_EQ(shoot(scene).display[beside], 0);
    scene.exposure.bloom = 0.05;
    const Shot bloomed = shoot(scene);
    EXPECT_GT(bloomed.display[beside], 30);
    EXPECT_EQ(bloomed.luminance(80, 64), 0);
}

TEST_F(Post, DitherKeepsLevelsBetweenCodes) {
    for (const double code : {6.0, 6.25, 6.5, 120.75}) {
        const Shot shot = flat(Color::grey(1.2 * linearFromSrgb(code / 255)), {.ev100 = 0, .toneMap = ToneMap::None});
        EXPECT_NEAR(meanCode(shot).g, code, 0.02);
        for (std::size_t i = 0; i < shot.display.size(); i += 4) ASSERT_LE(std::abs(shot.display[i] - code), 1.5);
        const auto [least, most] = std::ranges::minmax(shot.luminances());
        EXPECT_EQ(least, most);
    }
}

TEST_F(Post, TwilightAndNightHaveNoBands) {
    for (const double elevation : {-5.0, -15.0}) {
        const Shot shot = shoot({.render = {.size = {256, 256}, .samples = 1},
                                 .camera = {.position = Vec3(0), .lookAt = directionOf({0, 30}), .fov = 4},
                                 .sun = Sun{.azimuth = 0, .elevation = elevation},
                                 .sky = {.stars = false}});
        const auto rowMean = [&](std::size_t y) {
            double sum = 0;
            for (std::size_t x = 0; x < 256; ++x) sum += shot.display[(4 * ((256 * y) + x)) + 2];
            return sum / 256;
        };
        EXPECT_GT(rowMean(255), rowMean(0) + 3);
        for (std::size_t y = 1; y < 256; ++y) ASSERT_LT(std::abs(rowMean(y) - rowMean(y - 1)), 0.4) << y;
    }
}

}  // namespace
}  // namespace airlight::test
