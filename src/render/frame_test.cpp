// An edit runs only the passes that it can change.
#include "render/frame.h"

#include <gmock/gmock.h>

#include "host/host.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::Contains;
using testing::Not;

class Edits : public testing::Test {
protected:
    Edits() { draw(); }

    std::vector<std::string_view> draw() {
        world_.update(scene, library_);
        frames_.addSample(world_, pictureParamsOf(scene, world_, PictureContent::Display, DeviceClass::Cpu),
                          {.lag = CacheStore::Lag::Allowed});
        host_.run([&](gpu::Recorder& recorder) { frames_.graph.execute(recorder); });
        return frames_.graph.shadersRun();
    }

    Scene scene = sceneFrom(R"(
        render = { size = [64, 36], quality = "realtime" }
        camera = { position = [0, 2, 9], look_at = [0, 0, 0] }
        sun = { azimuth = 40, elevation = 30 }
        ground = { enabled = true, height = -1 }
        shape = [{ position = [-6, 0, 0] }, { position = [6, 0, 0] }, { position = [-3, 0, 0] }]
        light = [{ position = [0, 0, 0] }]
        fog = [{ visibility = 100 }])");

private:
    gpu::Host host_{{.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; },
                     .raster = Raster::Hardware}};
    AssetLibrary library_;
    World world_;
    FrameState frames_{host_.device(), {.bytes = 1}};
};

TEST_F(Edits, TurningTheSunKeepsTheSkysTablesAndTheLampsLight) {
    scene.sun->azimuth = 45;
    const std::vector<std::string_view> ran = draw();
    EXPECT_THAT(ran, Contains("surfel_light.comp"));
    for (const char* kept : {"air_depth.comp", "multiple_scattering.comp", "sky_view.comp", "surfel_lamps.comp"})
        EXPECT_THAT(ran, Not(Contains(kept)));
}

TEST_F(Edits, MovingTheCameraKeepsTheSkysLightAndTheLampsLight) {
    *scene.camera.position += Vec3(0.1);
    const std::vector<std::string_view> ran = draw();
    EXPECT_THAT(ran, Contains("sky_view.comp"));
    for (const char* kept : {"multiple_scattering.comp", "surround.comp", "surfel_lamps.comp"})
        EXPECT_THAT(ran, Not(Contains(kept)));
}

TEST_F(Edits, AMovedShapeRedrawsOnlyTheShadowMapsThatSeeIt) {
    scene.sun->illuminance = 0;
    draw();
    scene.shapes[2].position.x += 0.1;
    EXPECT_EQ(std::ranges::count(draw(), "raster"), 2) << "the camera's pass, and one of the lamp's six";
    scene.shapes[2].material.baseColor = {1, 0, 0};
    EXPECT_LE(std::ranges::count(draw(), "raster"), 1);
}

}  // namespace
}  // namespace airlight::test
