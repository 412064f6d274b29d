#include <gmock/gmock.h>

#include <cmath>

#include "assets/hdri.h"
#include "image/raster.h"
#include "support/files.h"
#include "support/grid_files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

constexpr Size panoramaSize{360, 180};

class Hdri : public RenderTest {
protected:
    /// The east is twice as bright as the west. A sun stands at azimuth 90.5 and elevation 44.5.
    fs::path skyWith(double sunLux) const {
        std::vector<float> values(360 * 180);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = i % 360 < 180 ? 1 : 2;
        values[(45 * 360) + 270] += static_cast<float>(sunLux / (std::pow(pi / 180, 2) * std::cos(glm::radians(44.5))));
        return writeExr(folder / fmt::format("{}.exr", sunLux), panoramaSize, values);
    }

    static Scene sceneUnder(const fs::path& file) {
        return {.render = {.size = {65, 65}, .indirect = false},
                .camera = {.position = Vec3(0, 20, 0),
                           .lookAt = Vec3(0),
                           .projection = Projection::Orthographic,
                           .height = 13},
                .sky = {.model = SkyModel::Hdri, .luminance = Color::grey(10), .file = file},
                .ground = {.enabled = true, .height = 0, .material = {.shading = Shading::Lambert, .baseColor = {}}}};
    }

    ScratchFolder folder;
};

TEST_F(Hdri, ItsSunCastsShadowsAndTurnsWithIt) {
    Scene scene = sceneUnder(skyWith(8));
    scene.shapes = {{.kind = ShapeKind::Sphere, .position = {0, 4, 0}}};
    const double sunlit = 15 + (80 / pi * std::sin(glm::radians(44.5)));
    Shot shot = shoot(scene);
    EXPECT_NEAR(shot.luminance(12, 32), 15, 0.3);
    EXPECT_NEAR(shot.luminance(32, 12), sunlit, 0.3);
    scene.sky.rotation = 90;
    shot = shoot(scene);
    EXPECT_NEAR(shot.luminance(12, 32), sunlit, 0.3);
    EXPECT_NEAR(shot.luminance(32, 12), 15, 0.3);
    scene.sun = Sun{.disc = false};
    Warnings warnings;
    unwrap(checkScene(scene, {}, warnings));
    EXPECT_THAT(describe(warnings.at(0)), testing::HasSubstr("azimuth = 180.5, elevation = 44.5, illuminance = 80"));
    scene.sun = Sun{.illuminance = 0};
    EXPECT_NEAR(shoot(scene).luminance(12, 32), 15, 0.3);
}

TEST_F(Hdri, AnOvercastSkyHasNoSunAndShowsTheRightWayRound) {
    Scene scene = sceneUnder(skyWith(0));
    EXPECT_NEAR(shoot(scene).centreLuminance(), 15, 0.1);
    scene.camera = {.position = Vec3(0, 1, 0), .lookAt = Vec3(1, 2, 0)};
    EXPECT_NEAR(shoot(scene).centreLuminance(), 20, 0.1);
    scene.sky.rotation = 135;
    EXPECT_NEAR(shoot(scene).centreLuminance(), 10, 0.1);
}

TEST_F(Hdri, PhotographedSkiesKeepTheirLight) {
    AIRLIGHT_NEEDS(outsideData("hdri"));
    for (const char* name : {"noon_grass_1k.hdr", "sunset.exr"}) {
        const Pixels file = loadRaster(outsideData("hdri") / name).pixels;
        const auto [width, height] = file.size;
        double expected = 0;
        for (int pixel = 0; pixel < width * height / 2; ++pixel) {
            const int row = pixel / width;
            expected += 10 * floatsOf(file)[(pixel * file.channels) + 1] * std::sin(2 * pi * (row + 0.5) / height) *
                        pi / (width * height);
        }
        const Shot shot = shoot(sceneUnder(outsideData("hdri") / name));
        EXPECT_NEAR(shot.centre(shot.radiance).g / expected, 1, 0.03) << name;
        EXPECT_GT(loadPanorama(outsideData("hdri") / name).sunIlluminance.r, 0) << name;
    }
}

TEST(RadianceFiles, AreReadFlatOrInRunsAndRefusedWhenCutShort) {
    using namespace std::string_literals;
    const ScratchFolder folder;
    const std::string header = "#?RADIANCE\nEXPOSURE=2\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n";
    const std::string runs = header + "\2\2\0\x08\x88\x7F\x88\x3F\x84\0\4\0\0\0\0\x88\x82"s;
    std::string flat = header;
    for (int i = 0; i < 8; ++i) flat += "\x7F\x3F\0\x82"s;
    const Pixels raster = loadRaster(folder.write("runs.hdr", runs)).pixels;
    EXPECT_EQ(raster.bytes, loadRaster(folder.write("flat.hdr", flat)).pixels.bytes);
    EXPECT_EQ(floatsOf(raster)[21], 127.5 / 128);
    const auto refusal = [&](const std::string& bytes) {
        return describe(capture([&] { return loadPanorama(folder.write("a.hdr", bytes)); }).error());
    };
    EXPECT_THAT(refusal(runs.substr(0, runs.size() - 2)), testing::HasSubstr("a.hdr: it is cut short"));
    EXPECT_THAT(refusal(runs), testing::HasSubstr("twice as wide"));
}

}  // namespace
}  // namespace airlight::test
