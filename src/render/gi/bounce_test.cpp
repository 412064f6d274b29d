#include <tbb/global_control.h>

#include <algorithm>

#include "support/rendering.h"

namespace airlight::test {
namespace {

Material matt(Color color) { return {.shading = Shading::Lambert, .baseColor = color}; }

/// Six slabs round a cube of `side` metres about the origin.
std::vector<Shape> room(double side, double wall, const Material& material) {
    std::vector<Shape> slabs;
    for (int face = 0; face < 6; ++face) {
        Shape& slab = slabs.emplace_back(Shape{.size = Vec3(side + (2 * wall)), .material = material});
        slab.size[face / 2] = wall;
        slab.position[face / 2] = (face % 2 == 0 ? -0.5 : 0.5) * (side + wall);
    }
    return slabs;
}

class Bounce : public RenderTest, public testing::WithParamInterface<Quality> {
protected:
    static Scene dark() {
        Scene scene = darkScene({160, 90});
        scene.render.quality = GetParam();
        scene.render.samples = 4;
        return scene;
    }
};

TEST_P(Bounce, AGlowingRoomSumsEveryBounce) {
    for (const double albedo : {0.5, 0.9}) {
        Scene scene = dark();
        Material walls = matt(Color::grey(albedo));
        walls.emission = Color::grey(10);
        scene.shapes = room(4, 0.2, walls);
        EXPECT_NEAR(shoot(scene).meanLuminance() * (1 - albedo), 10, 0.5) << albedo;
    }
}

TEST_P(Bounce, ALampInASphereLightsItAsAnIntegratingSphere) {
    Scene scene = dark();
    Material inside = matt(Color::grey(0.8));
    inside.cull = Cull::None;
    scene.shapes = {{.kind = ShapeKind::Sphere, .size = Vec3(4), .material = inside}};
    scene.lights = {{.position = Vec3(0), .intensity = 400}};
    const double direct = 400.0 / 4 * 0.8 / pi;
    EXPECT_NEAR(shoot(scene).meanLuminance() * (1 - 0.8) / direct, 1, 0.05);
    scene.render.indirect = false;
    EXPECT_NEAR(shoot(scene).meanLuminance() / direct, 1, 0.01);
}

TEST_P(Bounce, ASmallEmitterLightsTheGroundByItsSolidAngle) {
    Scene scene = dark();
    scene.camera = {.position = Vec3(0, 1, 1), .lookAt = Vec3(0), .fov = 5};
    scene.ground = {.enabled = true, .height = 0, .material = matt(Color::grey(0.5))};
    scene.shapes = {glowing(ShapeKind::Sphere, {0, 3, 0}, Vec3(0.1), 1e5)};
    EXPECT_NEAR(shoot(scene).meanLuminance() / (0.5 * 1e5 * std::pow(0.05 / 3, 2)), 1,
                GetParam() == Quality::Final ? 0.03 : 0.35);
}

TEST_P(Bounce, ASunlitFloorTintsTheCeiling) {
    Scene scene = dark();
    scene.sun = Sun{.elevation = 40, .illuminance = 1000, .color = Color{}};
    scene.camera = {.position = Vec3(0, 29, 0), .lookAt = Vec3(0, 30, 0), .fov = 20};
    scene.ground = {.enabled = true, .height = 0, .material = matt({0.8, 0.4, 0.1})};
    scene.shapes = {{.position = {0, 30, 0}, .size = {2, 0.1, 2}, .material = matt({})}};
    const Shot shot = shoot(scene);
    const Vec3 floor = Vec3(0.8, 0.4, 0.1) * 1000.0 * std::sin(glm::radians(40.0)) / pi;
    for (int channel = 0; channel < 3; ++channel)
        EXPECT_NEAR(shot.centre(shot.radiance)[channel] / floor[channel], 1, 0.06);
}

TEST_P(Bounce, AClosedRoomAndItsMirrorStayDarkInSunlitFog) {
    Scene scene = dark();
    scene.sun = Sun{.azimuth = 70, .elevation = 25};
    scene.sky = {};
    scene.camera = {.position = Vec3(0.5, 0.3, 1.5), .projection = Projection::Equirect};
    scene.ground = {.enabled = true, .height = -2.05};
    scene.fogs = {{.visibility = 40, .height = 4, .scaleHeight = 4}};
    scene.shapes = room(4, 0.05, {.baseColor = Color::grey(0.8)});
    scene.shapes.push_back({.kind = ShapeKind::Sphere, .material = {.baseColor = {}, .metallic = 1, .roughness = 0}});
    const double inside = shoot(scene).meanLuminance();
    scene.camera.position = Vec3(0, 0, 8);
    EXPECT_LT(inside, 1e-3 * shoot(scene).meanLuminance());
}

TEST_P(Bounce, DaylightOutsideDoesNotChangeALampLitRoom) {
    Scene scene = dark();
    scene.camera = {.position = Vec3(0, -0.5, 1.8), .lookAt = Vec3(0, -1, 0), .fov = 65};
    scene.shapes = room(4, 0.2, matt(Color::grey(0.7)));
    scene.shapes.push_back({.kind = ShapeKind::Sphere,
                            .position = {0.5, -1.5, -0.5},
                            .material = {.baseColor = {}, .metallic = 1, .roughness = 0.1}});
    scene.lights = {{.position = {0, 1, 0}, .intensity = 100}};
    const Shot atNight = shoot(scene);
    scene.sun = Sun{};
    scene.sky = {};
    EXPECT_LT(difference(atNight, shoot(scene)), 0.03);
}

TEST_P(Bounce, AWhiteCloudVanishesUnderAUniformSky) {
    for (const double depth : {0.1, 2.0, 20.0}) {
        Scene scene = dark();
        scene.camera.fov = 20;
        scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
        scene.fogs = {
            {.kind = FogKind::Volume, .extinction = depth, .albedo = {}, .position = {0, 0, -3}, .size = Vec3(1)}};
        const Shot shot = shoot(scene);
        const auto [darkest, brightest] = std::ranges::minmax(shot.luminances());
        // Long walks share their links, which mottles a thick cloud.
        const double mottling = depth < 10 ? 5 : 20;
        EXPECT_NEAR(shot.meanLuminance(), 100, 2) << depth;
        EXPECT_NEAR(darkest, 100, mottling) << depth;
        EXPECT_NEAR(brightest, 100, mottling) << depth;
    }
}

TEST_P(Bounce, NoFrameDependsOnTheOneBeforeOrOnTheThreads) {
    Scene scene = dark();
    scene.sun = Sun{.azimuth = 30, .elevation = 50};
    scene.shapes = room(4, 0.2, matt({0.7, 0.6, 0.5}));
    scene.shapes[3].size.x = 2;
    scene.lights = {{.position = {1, 0, -1}, .intensity = 1e4}};
    scene.fogs = {{.visibility = 30}};
    const Shot first = shoot(scene);

    Scene other = scene;
    other.sun->azimuth = 200;
    EXPECT_GT(difference(first, shoot(other)), 0.01);
    other.lights[0].intensity = 1e6;
    other.fogs[0].visibility = 5;
    EXPECT_GT(difference(first, shoot(other)), 0.01);
    const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    EXPECT_EQ(difference(first, shoot(scene)), 0);
}

INSTANTIATE_TEST_SUITE_P(Quality, Bounce, testing::Values(Quality::Realtime, Quality::Final),
                         [](const auto& test) { return test.param == Quality::Final ? "Final" : "Realtime"; });

using Reflections = RenderTest;

TEST_F(Reflections, InFinalAMirrorShowsWhatIsBehindTheCamera) {
    Scene scene = darkScene({64, 36});
    scene.render.quality = Quality::Final;
    scene.lights = {{.kind = LightKind::Directional, .direction = {0, -1, 1}, .intensity = 100}};
    scene.shapes = {
        {.position = {0, 0, -1}, .size = {3, 2, 0.1}, .material = {.baseColor = {}, .metallic = 1, .roughness = 0}},
        {.position = {-3, 0, 3}, .size = {6, 2, 0.1}, .material = matt({0.8, 0, 0})},
        {.position = {3, 0, 3}, .size = {6, 2, 0.1}, .material = matt({0, 0.8, 0})}};
    const Shot shot = shoot(scene);
    const double wall = 0.8 * 100 * std::sqrt(0.5) / pi;
    EXPECT_LT(glm::distance(shot.at(shot.radiance, 20, 18) / wall, Vec3(1, 0, 0)), 0.15);
    EXPECT_LT(glm::distance(shot.at(shot.radiance, 44, 18) / wall, Vec3(0, 1, 0)), 0.15);
}

}  // namespace
}  // namespace airlight::test
