#include "support/every_quality.h"

namespace airlight::test {
namespace {

/// Of the picture's light along X, in pixels.
double deviationOf(const Shot& shot) {
    Vec3 sums(0);
    for (int y = 0; y < shot.size.height; ++y) {
        for (int x = 0; x < shot.size.width; ++x) sums += shot.luminance(x, y) * Vec3(1, x, x * x);
    }
    return std::sqrt((sums.z / sums.x) - std::pow(sums.y / sums.x, 2));
}

/// A pixel is a centimetre at the bar.
class Lens : public EveryQuality {
protected:
    Lens() {
        scene.render.size = {180, 120};
        scene.camera = {.position = Vec3(0), .lookAt = Vec3(0, 0, -1), .focalLength = 200};
        scene.shapes = {glowing(ShapeKind::Box, {0, 0, -10}, {0.2, 20, 0.001}, 100)};
    }

    /// The bar keeps its light, and gains a blur of this variance.
    void expectBlur(double variance) {
        const Shot shot = draw(32);
        const double expected = std::sqrt((20 * 20 / 12.0) + variance);
        EXPECT_NEAR(deviationOf(shot), expected, expected * allowance());
        EXPECT_NEAR(shot.meanLuminance() * 180 / 20, 100, 100 * allowance());
    }
};

TEST_P(Lens, WhatIsInFocusIsSharpAndTheRestSpreadsOverItsCircle) {
    scene.camera.fStop = 1;
    scene.camera.focus = 10;
    expectBlur(0);
    // The aperture is 20 cm across, and so is the cone of rays at twice the focus.
    scene.camera.focus = 5;
    expectBlur(10 * 10 / 4.0);
}

TEST_P(Lens, AMovingThingStreaksWhileTheShutterIsOpen) {
    scene.keys = {{.frame = 1, .values = {{"shape.0.position", std::vector<double>{-1, 0, -10}}}},
                  {.frame = 3, .values = {{"shape.0.position", std::vector<double>{1, 0, -10}}}}};
    scene.render.frame = 2;
    expectBlur(0);
    scene.render.shutter = 0.5;
    expectBlur(50 * 50 / 12.0);
}

INSTANTIATE_TEST_SUITE_P(, Lens, everyQuality(), nameOfQuality);

}  // namespace
}  // namespace airlight::test
