#include <cmath>

#include "support/rendering.h"

namespace airlight::test {
namespace {

class ClassicFogTest : public RenderTest {
protected:
    /// A wall 100 m ahead fills the lower half of the picture and its middle row.
    Shot wallThrough(const ClassicFog& fog) {
        Scene scene = darkScene({41, 41});
        scene.camera.fov = 90;
        scene.shapes = {glowing(ShapeKind::Box, {0, -499, -100.5}, {1000, 1000, 1}, 10)};
        scene.classicFog = fog;
        return shoot(scene);
    }

    double surviving(const ClassicFog& fog, int x = 20, int y = 20) {
        const Shot shot = wallThrough(fog);
        return shot.at(shot.transmittance, x, y).g;
    }
};

using Mode = ClassicFogMode;

TEST_F(ClassicFogTest, EachModeFollowsItsFormula) {
    EXPECT_NEAR(surviving({.mode = Mode::Linear, .start = 40, .end = 280}), 0.75, 1e-5);
    EXPECT_NEAR(surviving({.mode = Mode::Exp, .density = 0.02}), std::exp(-2), 1e-5);
    EXPECT_NEAR(surviving({.mode = Mode::Exp2, .density = 0.015}), std::exp(-2.25), 1e-5);
    EXPECT_NEAR(surviving({.mode = Mode::Exp, .density = 0.02, .startDistance = 50}), std::exp(-1), 1e-5);
}

TEST_F(ClassicFogTest, DistanceIsRadialAxialOrOff) {
    const double radial = 100 * std::hypot(1, 40.0 / 41);
    EXPECT_NEAR(surviving({.mode = Mode::Exp}, 0), std::exp(-0.01 * radial), 1e-5);
    EXPECT_NEAR(surviving({.mode = Mode::Exp, .radial = false}, 0), std::exp(-1), 1e-5);
    EXPECT_EQ(surviving({.mode = Mode::Exp, .distance = false}, 0), 1);
}

TEST_F(ClassicFogTest, HeightAddsTheIntegralOfDepth) {
    const double drop = 100 * 40.0 / 41;
    const double integral = std::hypot(100, drop) * (drop - 20) * (drop - 20) / (2 * drop);
    EXPECT_NEAR(surviving({.mode = Mode::Exp, .distance = false, .height = -20, .heightDensity = 0.02}, 20, 40),
                std::exp(-0.01 * 0.02 * integral), 1e-4);
}

TEST_F(ClassicFogTest, BlendsTowardItsColourAndMaySpareTheSky) {
    const Shot fogged = wallThrough({.mode = Mode::Linear, .end = 200, .color = {1, 0.5, 0}, .luminance = 4});
    EXPECT_LT(glm::distance(fogged.centre(fogged.radiance), Vec3(7, 6, 5)), 1e-3);
    EXPECT_LT(glm::distance(fogged.at(fogged.radiance, 20, 0), Vec3(4, 2, 0)), 1e-3);
    EXPECT_EQ(wallThrough({.luminance = 4, .sky = false}).luminance(20, 0), 0);
}

TEST_F(ClassicFogTest, AHexColourAtNoonIsPaleGreyBlue) {
    const Shot shot =
        shoot(sceneFrom("[render]\nsize = [64, 36]\nsamples = 1\n[sun]\nelevation = 65\n[ground]\nenabled = true\n"
                        "[classic_fog]\ncolor = \"#c0c8d0\""));
    const std::uint8_t* pixel = &shot.display[std::size_t{4} * 32];
    EXPECT_GT(pixel[0], 130);
    EXPECT_LT(pixel[2], 235);
    EXPECT_GT(pixel[2], pixel[0] + 5);
}

}  // namespace
}  // namespace airlight::test
