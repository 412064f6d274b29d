// Glass and layered materials, against closed forms and the reference.
#include "support/every_quality.h"

namespace airlight::test {
namespace {

const Material clearPane{.baseColor = {}, .roughness = 0, .transmission = 1};
const Material clearSolid{.baseColor = {}, .roughness = 0, .transmission = 1, .solid = true};

class Glass : public EveryQuality {
protected:
    Glass() {
        look(Vec3(0), {0, 0, -1});
        scene.shapes = {{.position = {0, 0, -2}, .size = {4, 4, 0.5}, .material = clearSolid},
                        glowing(ShapeKind::Box, {0, 0, -6}, {4, 4, 0.1}, 100)};
    }

    Shape& glass() { return scene.shapes.front(); }
    Shape& panel() { return scene.shapes.back(); }

    void makeThin() {
        glass() = {ShapeKind::Plane, {0, 0, -2}, {90, 0, 0}, Vec3(4), clearPane};
        glass().material.cull = Cull::None;
    }
};

TEST_P(Glass, AClearPanePassesAllButItsReflections) {
    EXPECT_NEAR(draw().meanLuminance(), 92.3, 92.3 * allowance());
    makeThin();
    EXPECT_NEAR(draw().meanLuminance(), 92.3, 92.3 * allowance());
}

TEST_P(Glass, EachFaceReflectsFourPerCent) {
    panel().position.z = 2;
    glass().material.attenuationColor = Color::grey(1e-9);
    EXPECT_NEAR(draw(1024).meanLuminance(), 4, 4 * allowance());
    makeThin();
    EXPECT_NEAR(draw(1024).meanLuminance(), 7.7, 7.7 * allowance());
}

TEST_P(Glass, ASlabShiftsARay) {
    scene.render.size = {64, 8};
    scene.camera.fov.reset();
    scene.camera.projection = Projection::Orthographic;
    scene.camera.height = 0.0625;
    glass().rotation.y = 45;
    panel().position.x = 2;
    const Shot shot = draw(64);
    // The panel's edge is in the middle of a picture that is half a metre wide.
    const double shift = 0.5 * std::abs((shot.meanLuminance() / shot.luminance(63, 4)) - 0.5);
    EXPECT_NEAR(shift, 0.1646, 0.1646 * allowance());
}

TEST_P(Glass, ASolidAbsorbsWithDepth) {
    glass().material.attenuationColor = {0.8, 0.5, 0.3};
    glass().material.attenuationDistance = 0.25;
    const double expected = 100 * 0.96 * 0.96 * luminanceOf(Vec3(0.64, 0.25, 0.09));
    EXPECT_NEAR(draw().meanLuminance(), expected, expected * allowance());
}

TEST_P(Glass, SunAndLampsShineThroughItTinted) {
    look({0.1, 0.5, 0}, Vec3(0));
    scene.render.indirect = false;
    scene.shapes = {{.position = {0, 1, 0}, .size = {4, 0.2, 4}, .material = clearSolid},
                    {.kind = ShapeKind::Plane, .size = Vec3(2), .material = whitePaint}};
    glass().material.attenuationColor = {1, 0.5, 0.25};
    glass().material.attenuationDistance = 0.2;
    scene.sun = Sun{.elevation = 90, .illuminance = 100 * pi, .color = Color{}};
    scene.lights = {{.position = {0, 2, 0}, .intensity = 400 * pi}};
    const Shot shot = draw();
    const Vec3 shares = shot.centre(shot.radiance) / (200 * 0.923 * Vec3(1, 0.5, 0.25));
    EXPECT_LT(largest(glm::abs(shares - 1.0)), allowance());
}

TEST_P(Glass, RoughGlassBlursAsInTheReference) {
    glass().material.roughness = 0.4;
    panel().size = {1, 1, 0.1};
    const double expected = traced(2048).meanLuminance();
    EXPECT_LT(expected, 60);
    scene.render.seed = 1;
    EXPECT_NEAR(draw(2048).meanLuminance(), expected, 2 * expected * allowance());
}

TEST_P(Glass, ALeafGlowsAgainstTheLight) {
    makeThin();
    glass().material = {.baseColor = Color::grey(0.6), .cull = Cull::None, .ior = 1, .translucency = 0.5};
    scene.shapes.pop_back();
    scene.sun = Sun{.azimuth = 0, .elevation = 30, .illuminance = 1000, .color = Color{}};
    const double expected = 1000 * std::cos(glm::radians(30.0)) * 0.6 * 0.5 / pi;
    EXPECT_NEAR(draw().meanLuminance(), expected, expected * allowance());
}

TEST_P(Glass, EachLayerOnABallMatchesTheReference) {
    const Color red{0.6, 0.1, 0.1};
    const std::vector<Material> materials{
        {.baseColor = red, .clearcoat = 1, .clearcoatRoughness = 0.3},
        {.baseColor = red, .sheen = Color::grey(0.8)},
        {.baseColor = red, .translucency = 0.3},
        {.baseColor = red, .metallic = 1, .roughness = 0.4, .anisotropy = 0.8, .anisotropyRotation = 30},
        {.baseColor = red, .metallic = 1, .roughness = 0.4, .iridescence = 1}};
    constexpr int side = 16;
    scene.render.size = {side * static_cast<int>(materials.size()), side};
    scene.render.indirect = false;
    scene.camera = {
        .position = Vec3(2.4, 0, 3), .lookAt = Vec3(2.4, 0, 0), .projection = Projection::Orthographic, .height = 1.2};
    scene.sun = Sun{.azimuth = 180, .elevation = 40, .illuminance = 1000, .color = Color{}};
    scene.shapes.clear();
    for (const Material& material : materials) {
        scene.shapes.push_back(
            {ShapeKind::Sphere, {1.2 * static_cast<double>(scene.shapes.size()), 0, 0}, Vec3(0), Vec3(1), material});
    }
    const Shot truth = traced(256);
    scene.render.seed = 1;
    const Shot shot = draw();
    for (int ball = 0; ball < std::ssize(materials); ++ball) {
        Vec2 sums(0);
        for (int pixel = 0; pixel < side * side; ++pixel) {
            const int x = (ball * side) + (pixel % side);
            sums += Vec2(shot.luminance(x, pixel / side), truth.luminance(x, pixel / side));
        }
        EXPECT_NEAR(sums.x / sums.y, 1, allowance()) << ball;
    }
}

INSTANTIATE_TEST_SUITE_P(, Glass, everyQuality(), nameOfQuality);

}  // namespace
}  // namespace airlight::test
