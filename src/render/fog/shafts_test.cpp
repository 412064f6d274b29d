#include <cmath>

#include "render/readback.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using Shafts = RenderTest;

Shot shootWithRange(const Scene& scene, double froxelRange) {
    gpu::Host host({});
    AssetLibrary library;
    World world;
    world.update(scene, library);
    PictureParams picture = pictureParamsOf(scene, world, PictureContent::Radiance, DeviceClass::Cpu);
    picture.batches.front().params.froxelRange = froxelRange;
    FrameState frames(host.device(), {.bytes = 1});
    const auto execute = [&](gpu::Recorder& recorder) { frames.graph.execute(recorder); };
    FrameImages images;
    for (int sample = 0; sample < picture.samples(); ++sample) {
        images = frames.addSample(world, picture, {sample});
        host.run(execute);
    }
    const Metered metered = addMetering(frames.graph, images.composed.radiance, scene.exposure);
    const gpu::ImageId display =
        addToneMap(frames.graph, images.composed.radiance, metered, scene.exposure, scene.render);
    host.run(execute);
    return {readPicture(host, images, display, metered, PictureContent::Radiance)};
}

TEST(FroxelRange, HalvingItDoesNotShow) {
    Scene scene = sceneFrom(R"(
        render = { size = [160, 90], quality = "realtime" }
        camera = { position = [0, 2, 10], look_at = [0, 3, -50] }
        sun = { azimuth = 20, elevation = 12 }
        ground = { enabled = true, height = 0 }
        light = [{ position = [-4, 4, -70], intensity = 1e6 }]
        fog = [{ visibility = 200, scale_height = 15, noise.scale = 30 }])");
    for (int i = 0; i < 12; ++i) scene.shapes.push_back({.position = {6, 8, -10 * i}, .size = {2, 16, 2}});
    const double change = difference(shootWithRange(scene, 1), shootWithRange(scene, 0.5));
    fmt::print("change: {:.4f}\n", change);
    EXPECT_GT(change, 0);
    EXPECT_LT(change, 0.01);
}

TEST_F(Shafts, AThinPostCastsOneFromTwentyMetres) {
    // The sun is behind the post, whose shadow is a sheet that comes toward the camera and is seen under its foot.
    Scene scene = darkScene({641, 361});
    scene.render = {.size = {641, 361}, .quality = Quality::Realtime, .indirect = false};
    scene.sun = Sun{.azimuth = 0, .elevation = 30, .illuminance = 1000, .disc = false};
    scene.shapes = {glowing(ShapeKind::Box, {0, 12, -20}, {0.2, 16, 0.2}, 0),
                    glowing(ShapeKind::Box, {0, -5, -25}, {60, 14, 0.2}, 0)};
    scene.fogs = {{.kind = FogKind::Volume, .extinction = 0.01, .size = Vec3(40)}};
    const Shot shot = shoot(scene);
    EXPECT_LT(shot.luminance(320, 140), 0.7 * shot.luminance(340, 140));
    EXPECT_NEAR(shot.luminance(300, 140) / shot.luminance(340, 140), 1, 0.02);
}

TEST_F(Shafts, NoSunLeaksIntoAClosedRoom) {
    Scene scene = darkScene();
    scene.render = {.size = {160, 90}, .quality = Quality::Realtime, .indirect = false};
    scene.sun = Sun{.azimuth = 20, .elevation = 25};
    scene.fogs = {{.visibility = 100, .height = 5}};
    const double outside = shoot(scene).meanLuminance();
    for (int wall = 0; wall < 6; ++wall) {
        const Vec3 axis = glm::dmat3(1)[wall / 2];
        scene.shapes.push_back({.position = axis * (wall % 2 == 0 ? 3.0 : -3.0), .size = 6.05 - 6.0 * axis});
    }
    EXPECT_LT(shoot(scene).meanLuminance(), 1e-3 * outside);
}

TEST_F(Shafts, TheMoonLightsFogAsTheSunDoes) {
    Scene scene = darkScene();
    scene.shapes = {glowing(ShapeKind::Box, {0, 5, -20}, Vec3(5), 0)};
    scene.fogs = {{.visibility = 200}};
    scene.moon = Moon{.azimuth = 10, .elevation = 30, .illuminance = 1, .color = Color{}, .disc = false};
    const Shot moonlit = shoot(scene);
    scene.moon.reset();
    scene.sun = Sun{.azimuth = 10, .elevation = 30, .illuminance = 1, .color = Color{}, .disc = false};
    EXPECT_LT(difference(moonlit, shoot(scene)), 1e-3);
}

TEST_F(Shafts, AVolumeShadowsTheGroundAndTheFogUnderIt) {
    Scene scene = darkScene();
    scene.render.indirect = false;
    scene.sun = Sun{.elevation = 90, .illuminance = 1000};
    scene.ground = {.enabled = true, .height = -2};
    scene.camera.lookAt = Vec3(0, -2, -10);
    scene.fogs = {{.kind = FogKind::Layer, .extinction = 0.01, .bottom = -2, .top = 5}};
    const Shot open = shoot(scene);
    scene.fogs.push_back(
        {.kind = FogKind::Volume, .extinction = 0.1, .position = {0, 50, 0}, .size = Vec3(40, 10, 40)});
    const Shot under = shoot(scene);
    EXPECT_NEAR(under.centre(under.surface).g / open.centre(open.surface).g, std::exp(-1), 0.005);
    EXPECT_NEAR(under.centre(under.inscatter).g / open.centre(open.inscatter).g, std::exp(-1), 0.005);
}

TEST_F(Shafts, ABuildingShadowsTheAirsOwnHaze) {
    Scene scene = sceneFrom("render = { size = [65, 37], samples = 4 }\nsun = { azimuth = 0, elevation = 15 }");
    scene.camera = {.position = Vec3(0, 2, 0), .lookAt = Vec3(0, 2, -1)};
    scene.shapes = {glowing(ShapeKind::Box, {0, 200, -1000}, {600, 400, 10}, 0)};
    const double shadowed = shoot(scene).luminance(32, 15);
    scene.shapes[0].material.shadows = false;
    EXPECT_LT(shadowed, 0.4 * shoot(scene).luminance(32, 15));
}

}  // namespace
}  // namespace airlight::test
