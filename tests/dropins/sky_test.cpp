#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <airlight/export.h>
#include <airlight/renderer.h>
#include <airlight/view.h>
#include "core/failure.h"
#include "dropins/rig.h"
#include "optics/lights.h"
#include "render/sky/direct_light.h"
#include "support/files.h"

namespace airlight::test {

namespace {

struct SkyCase {
    glm::vec3 up{0, 1, 0};
    float altitude = 0;
    glm::vec3 toSun{};
    float padding = 0;
    glm::vec3 direction{};
    float metres = 0;
};

class DropInSky : public DropInTest {
protected:
    void loadTablesOf(const Scene& scene) {
        const ScratchFolder folder;
        unwrap(exportScene(scene, folder.path, {.skyWidth = 16}));
        Imf::InputFile file((folder / "sky-tables.exr").c_str());
        tableSize = {file.header().dataWindow().max.x + 1, file.header().dataWindow().max.y + 1};
        table.resize(tableSize.width * tableSize.height);
        Imf::FrameBuffer into;
        for (int channel = 0; channel < 4; ++channel) {
            into.insert(std::string(1, "RGBA"[channel]), {Imf::FLOAT, reinterpret_cast<char*>(&table[0][channel]),
                                                          sizeof(glm::vec4), sizeof(glm::vec4) * tableSize.width});
        }
        file.setFrameBuffer(into);
        file.readPixels(0, tableSize.height - 1);
    }

    /// Of any channel, over the largest.
    static double errorOf(glm::vec4 got, const std::vector<float>& layer, std::size_t first) {
        const Vec3 wanted(layer.at(first), layer.at(first + 1), layer.at(first + 2));
        return gap({Vec3(got), 0}, {wanted, 0}) / largest(wanted);
    }
};

TEST_P(DropInSky, IsAirlightsOwnForAnySunAndAltitudeFromOneExport) {
    constexpr int across = 32, down = 16;
    Scene scene{.render = {.size = {across, down}, .quality = Quality::Realtime, .samples = 1},
                .sun = Sun{.disc = false},
                .sky = {.aerosolDepth = 0.2, .groundAlbedo = {0.1, 0.2, 0.05}}};
    loadTablesOf(scene);
    Renderer renderer = unwrap(Renderer::create());
    const Viewpoint round{.projection = Projection::Equirect, .aspect = 2};
    double worst = 0;
    for (const auto [elevation, altitude] :
         {std::array{60.0, 2.0}, {15.0, 800.0}, {2.0, 30.0}, {-4.0, 30.0}, {30.0, 11000.0}}) {
        scene.sun->azimuth = 40;
        scene.sun->elevation = elevation;
        scene.camera = {
            .position = Vec3(0, altitude, 0), .lookAt = Vec3(0, altitude, -1), .projection = Projection::Equirect};
        const DirectionalLight sun = beamOf(*scene.sun, 0);
        std::vector<SkyCase> cases;
        for (int row = 0; row < down; ++row) {
            for (int column = 0; column < across; ++column) {
                const Vec2 screen((((2.0 * column) + 1) / across) - 1, 1 - (((2.0 * row) + 1) / down));
                cases.push_back({.altitude = static_cast<float>(altitude),
                                 .toSun = sun.toLight,
                                 .direction = round.rayThrough(screen).direction});
            }
        }
        const Texels answers = probeEach("skies", cases, 4);
        const Picture own = unwrap(renderer.render(scene, PictureContent::Radiance));
        for (std::size_t i = 0; i < cases.size(); ++i)
            worst = std::max(worst, errorOf(answers[4 * i], own.radiance, 4 * i));
        const Vec3 lux = sun.illuminance * airTransmittance(scene.sky, altitude, elevation);
        EXPECT_LT(gap({Vec3(answers[1]), 0}, {lux, 0}), (0.02 * largest(lux)) + 1e-3) << elevation;
        EXPECT_NEAR(answers[1].w * pi * bodyAngularRadius * bodyAngularRadius, answers[1].g, 1e-3 * answers[1].g);
    }
    fmt::print("the worst channel of any direction is {:.2f}% off\n", 100 * worst);
    EXPECT_LT(worst, 0.02);

    // A far black wall shows the haze alone.
    scene.sun->elevation = 20;
    scene.render.size = {1, 1};
    scene.camera = {.position = Vec3(0, 300, 0), .lookAt = Vec3(0, 300, -1), .fov = 1};
    scene.shapes = {{.position = {0, 300, -8000.5}, .size = {20, 20, 1}}};
    const Picture wall = unwrap(renderer.render(scene, PictureContent::Layers));
    const Texels haze = probeEach<SkyCase>(
        "skies", {{.altitude = 300, .toSun = beamOf(*scene.sun, 0).toLight, .direction = {0, 0, -1}, .metres = 8000}},
        4);
    EXPECT_LT(errorOf(haze[2], wall.transmittance, 0), 0.02);
    EXPECT_LT(errorOf(haze[3], wall.inscatter, 0), 0.02);
}

AIRLIGHT_IN_BOTH_LANGUAGES(DropInSky);

}  // namespace

}  // namespace airlight::test
