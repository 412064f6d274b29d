#include "render/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "assets/framing.h"
#include "render/fog/fog_encoding.h"
#include "render/lights/lamps.h"
#include "scene/fog_density.h"

namespace airlight {
namespace {

Size drawnSize(const RenderSettings& settings, bool withoutGpu) {
    const double mostPixels = withoutGpu ? 480 * 270 : 1920 * 1080;
    const auto [width, height] = settings.size;
    const double scale = std::sqrt(mostPixels / width / height);
    if (settings.quality != Quality::Draft || scale >= 1) return settings.size;
    return {std::max(1, static_cast<int>(std::lround(width * scale))),
            std::max(1, static_cast<int>(std::lround(height * scale)))};
}

Features featuresOf(const Scene& scene, const Plan& plan, PictureContent content) {
    const Setting& setting = plan.setting;
    const auto materialsInUse = std::span(plan.materials).subspan(setting.ground ? 0 : 1);
    const auto flag = [](bool on) { return on ? 1 : 0; };
    return {
        .projection = static_cast<int>(setting.viewpoint.projection),
        .air = flag(scene.sky.model == SkyModel::Atmosphere),
        .bodyCount =
            static_cast<int>(setting.beams.size() - std::ranges::count(setting.beams, SkyRole::None, &Beam::role)),
        .beamCount = static_cast<int>(setting.beams.size()),
        .fogKinds = fogKindsOf(setting.fogs),
        .classicFog = flag(scene.classicFog && !scene.classicFog->hidden),
        .lamps = flag(!plan.lamps.empty()),
        .layers = flag(content == PictureContent::Layers),
        .ground = flag(setting.ground.has_value()),
        .specular =
            flag(std::ranges::any_of(materialsInUse, [](const auto& material) { return material.roughness >= 0; })),
        .indirect = flag(scene.render.indirect),
        .oneFog = flag(setting.fogs.size() == 1),
    };
}

}  // namespace

Plan planFrame(const Scene& scene, const std::shared_ptr<const Stage>& stage, PictureContent content, bool withoutGpu) {
    const Illumination lights = resolveLights(scene, stage->plainLights());
    const double aspect = static_cast<double>(scene.render.size.width) / scene.render.size.height;
    Setting setting{.size = drawnSize(scene.render, withoutGpu),
                    .quality = scene.render.quality,
                    .seed = scene.render.seed,
                    .wireframe = scene.render.wireframe,
                    .viewpoint = resolveCamera(scene, *stage, aspect),
                    .bounds = stage->bounds,
                    .beams = lights.beams,
                    .sky = scene.sky,
                    .fogs = scene.fogs,
                    .classicFog = scene.classicFog};
    setting.beams.resize(std::min<std::size_t>(lights.beams.size(), shared::maxBeams));
    std::erase_if(setting.fogs, [](const Fog& fog) { return fog.hidden || fullExtinction(fog) == 0; });
    if (const std::optional<double> height = groundHeight(scene, stage->bounds)) {
        setting.ground = {*height, toVector(scene.ground.material.baseColor)};
    }
    Plan plan{stage, setting, materialDataOf(scene, *stage), lampDataOf(lights, setting)};
    plan.setting.features = featuresOf(scene, plan, content);
    return plan;
}

Warnings shortfallsOf(const Scene& scene, const Stage& stage) {
    Warnings warnings = stage.warnings;
    const auto warn = [&](std::string message, std::string remedy) {
        warnings.push_back(
            {.code = ErrorCode::Unsupported, .message = std::move(message), .remedy = std::move(remedy)});
    };
    const Illumination lights = resolveLights(scene, stage.plainLights());
    if (const auto count = std::ranges::count(lights.lamps, true, &Light::shadows); count > 0) {
        warn(fmt::format("point and spot lamps cast no shadows, and {} here ask for them", count),
             "Set shadows or light_shadows to false to accept that");
    }
    if (lights.beams.size() > shared::maxBeams) {
        warn(fmt::format("only the first {} parallel lights cast shadows and light the fog", shared::maxBeams), "");
    }
    for (const Light& light : scene.lights) {
        if ((light.atmosphere == SkyRole::Sun && scene.sun) || (light.atmosphere == SkyRole::Moon && scene.moon)) {
            const char* body = light.atmosphere == SkyRole::Sun ? "sun" : "moon";
            warn(fmt::format("a [[light]] is the {0}, so it replaces [{0}]", body), "");
        }
    }
    return warnings;
}

int samplesFor(const RenderSettings& settings) {
    constexpr std::array byQuality{1, 16, 24};
    return settings.samples.value_or(byQuality.at(static_cast<std::size_t>(settings.quality)));
}

}  // namespace airlight
