#include <airlight/renderer.h>

#include "core/color.h"
#include "core/failure.h"
#include "export/lighting.h"
#include "host/host.h"
#include "image/encoding.h"
#include "render/shaderlib/material_data.h"
#include "render/sky/sky_data.h"
#include "render/sky/sky_pass.h"
#include "scene/daylight.h"

namespace airlight::exporting {
namespace {

/// Only the sky and its two lights, without their discs, from where the scene stands.
Scene bareSkyOf(const Lighting& lighting, Size size) {
    const Scene& scene = lighting.scene;
    Scene sky{.render = {.size = size,
                         .quality = Quality::Realtime,
                         .samples = scene.clouds.empty() ? 3 : 16,
                         .indirect = scene.render.indirect,
                         .frame = scene.render.frame,
                         .fps = scene.render.fps},
              .camera = {.position = lighting.site(), .projection = Projection::Equirect},
              .sun = effectiveSun(scene, lighting.flatScene.plainLights()),
              .moon = scene.moon,
              .sky = scene.sky,
              .place = scene.place,
              .clouds = scene.clouds};
    sky.sun->disc = false;
    if (const Light* light = lightInRole(scene, SkyRole::Moon)) {
        const Bearing bearing = bearingOf(-light->direction);
        sky.moon = {bearing.azimuth - northOf(scene), bearing.elevation, 1, toColor(glm::min(strengthOf(*light), 1e3))};
    }
    if (sky.moon) sky.moon->disc = false;
    return sky;
}

std::string skyTablesOf(const Scene& sky, const DeviceOptions& device) {
    const FrameParams params{.size = {1, 1},
                             .quality = qualityOf(sky.render, DeviceClass::Gpu),
                             .indirect = sky.render.indirect,
                             .beams = {beamOf(*sky.sun, 0)},
                             .sky = sky.sky};
    gpu::Host host(device);
    gpu::Graph graph;
    const gpu::BufferId texels = addSkyTables(PassContext(graph, params, 0));
    host.run([&](gpu::Recorder& recorder) { graph.execute(recorder); });
    return encodeExr({shared::skyTablesSize.x, shared::skyTablesSize.y}, {{texels.mapped<const float>(), "", "RGBA"}},
                     ExrUnits::Relative);
}

/// Over the sphere.
double meanLuminanceOf(const std::vector<float>& rgb, Size size) {
    double sum = 0;
    for (int i = 0; i < size.width * size.height; ++i) {
        const int row = i / size.width;
        const float* pixel = &rgb[std::size_t{3} * i];
        sum += luminanceOf({pixel[0], pixel[1], pixel[2]}) * std::sin(pi * (row + 0.5) / size.height);
    }
    return sum * pi / 2 / size.width / size.height;
}

}  // namespace

void addSky(Package& package, const Lighting& lighting, const ExportOptions& options, const Assets& assets,
            const Progress& progress) {
    if (lighting.scene.sky.model == SkyModel::None) return;
    const Size size{options.skyWidth, options.skyWidth / 2};
    Scene sky = bareSkyOf(lighting, size);
    if (sky.sky.model == SkyModel::Atmosphere)
        package.files.emplace_back(skyTablesFileName, skyTablesOf(sky, options.device));
    // In the reference, which Blender is held against, the scene's own ground lights the air.
    if (lighting.scene.ground.enabled && std::ranges::count(options.engines, Engine::Blender) > 0) {
        const Material& ground = lighting.scene.ground.material;
        const double gloss = ground.shading == Shading::Pbr ? shared::dielectricReflectance : 0;
        sky.sky.groundAlbedo = toColor(glm::mix(toVector(ground.baseColor), Vec3(1), gloss));
    }
    const Picture picture =
        unwrap(unwrap(Renderer::create(options.device, assets)).render(sky, PictureContent::Radiance, progress));
    std::vector<float> rgb;
    for (auto pixel = picture.radiance.begin(); pixel != picture.radiance.end(); pixel += 4)
        rgb.insert(rgb.end(), pixel, pixel + 3);
    package.files.emplace_back(sunlessSkyFileName, encodeExr(size, {{rgb, "", "RGB"}}));

    // Engines keep skies in half floats, which cd/m2 would overflow by day and underflow by night.
    package.skyUnit = glm::max(meanLuminanceOf(rgb, size), 1e-30);
    std::vector<float> relative = rgb;
    for (float& value : relative) value = static_cast<float>(value / package.skyUnit);
    package.files.emplace_back(relativeSkyFileName, encodeRgbe(size, relative));

    const Viewpoint round{.basis = rotationFromDegrees({0, -northOf(lighting.scene), 0}),
                          .projection = Projection::Equirect,
                          .aspect = 2};
    for (const DirectionalLight& beam : lighting.lights.beams) {
        if (beam.role == SkyRole::None) continue;
        for (const SkyPixel& skyPixel : skyPixelsOfDisc(beam.toLight, lighting.arriving(beam), round, size)) {
            for (int channel = 0; channel < 3; ++channel)
                rgb[(std::size_t{3} * skyPixel.pixel) + channel] += skyPixel.radiance[channel];
        }
    }
    package.files.emplace_back(skyFileName, encodeExr(size, {{rgb, "", "RGB"}}));
    if (!lighting.fogs.empty())
        package.notCarriedOver.emplace_back("fog is not in the sky's pictures, and does not dim the sun's lux");
}

}  // namespace airlight::exporting
