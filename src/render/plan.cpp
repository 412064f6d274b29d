#include "render/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "assets/framing.h"
#include "core/files.h"
#include "render/fog/fog_encoding.h"
#include "render/fog/volume_atlas.h"
#include "render/lights/lamp_maps.h"
#include "render/lights/lamps.h"
#include "render/sky/air_bands.h"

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

/// Shafts in the air are left out where the scene is too small for its shadows to hold any haze to speak of.
bool showsAirShafts(const Setting& setting) {
    if (setting.sky.model != SkyModel::Atmosphere || setting.bounds.empty()) return false;
    const shared::AirData air = airDataOf(setting);
    const double depthAcross = (air.rayleigh[2] + air.aerosolScattering[2]) * 2e-3 * setting.bounds.radius();
    return depthAcross > (setting.quality == Quality::Final ? 0.002 : 0.05);
}

std::vector<Light> lampsOf(const Illumination& lights) {
    std::vector<Light> lamps = lights.lamps;
    for (std::size_t i = shared::maxBeams; i < lights.beams.size(); ++i) {
        const Vec3 lux = lights.beams[i].illuminance;
        lamps.push_back({.kind = LightKind::Directional,
                         .direction = -lights.beams[i].toLight,
                         .intensity = 1,
                         .color = {lux.r, lux.g, lux.b}});
    }
    return lamps;
}

void warnOfBurial(const Plan& plan, Warnings& warnings) {
    const std::optional<PlacedTerrain>& terrain = plan.stage->terrain;
    const auto check = [&](const char* what, Vec3 point) {
        if (!terrain || !terrain->buries(point)) return;
        warnings.push_back({.message = fmt::format("{} under the terrain", what),
                            .remedy = fmt::format("At x = {:g}, z = {:g} its surface is at y = {:.1f}", point.x,
                                                  point.z, terrain->heightAt(point.x, point.z))});
    };
    check("the camera is", plan.setting.viewpoint.position);
    if (const Bounds& meshes = plan.stage->meshBounds; !meshes.empty())
        check("the models and shapes are", {meshes.centre().x, meshes.high.y, meshes.centre().z});
}

void warnOfStretching(const Scene& scene, Warnings& warnings) {
    for (const Fog& fog : scene.fogs) {
        if (fog.kind != FogKind::Volume || !fog.size || extensionOf(fog.file) != ".vdb" ||
            !VolumeSource::of(fog, 0).frame)
            continue;
        warnings.push_back({.message = "each frame's active voxels are stretched to fill size",
                            .remedy = "Leave size out, and the frames keep their own places",
                            .file = fog.file});
    }
}

Features featuresOf(const Scene& scene, const Plan& plan, PictureContent content) {
    const Setting& setting = plan.setting;
    const auto materialsInUse = std::span(plan.materials).subspan(setting.ground ? 0 : 1);
    const auto flag = [](bool on) { return on ? 1 : 0; };
    const std::optional<PlacedTerrain>& terrain = plan.stage->terrain;
    return {
        .projection = static_cast<int>(setting.viewpoint.projection),
        .air = flag(scene.sky.model == SkyModel::Atmosphere),
        .bodyCount =
            static_cast<int>(setting.beams.size() - std::ranges::count(setting.beams, SkyRole::None, &Beam::role)),
        .beamCount = static_cast<int>(setting.beams.size()),
        .classicFog = flag(scene.classicFog && !scene.classicFog->hidden),
        .lamps = flag(!setting.lamps.empty()),
        .layers = flag(content == PictureContent::Layers),
        .ground = flag(setting.ground.has_value()),
        .specular =
            flag(std::ranges::any_of(materialsInUse, [](const auto& material) { return material.roughness >= 0; })),
        .indirect = flag(scene.render.indirect),
        .lampShadows = flag(!lampMapsOf(setting).faces.empty()),
        .lampGlow = flag(!setting.fogs.empty() && std::ranges::any_of(setting.lamps, glowsInFog)),
        .terrainShadows = flag(terrain && plan.stage->surfaces[terrain->surface].material.shadows),
        .airShafts = flag(showsAirShafts(setting)),
        .marchesPixels = flag(setting.quality == Quality::Final),
        .draft = flag(setting.quality == Quality::Draft),
    };
}

}  // namespace

Plan planFrame(const Scene& scene, const std::shared_ptr<const Stage>& stage, AssetLibrary& library,
               PictureContent content, bool withoutGpu) {
    const Illumination lights = resolveLights(scene, stage->plainLights());
    const double aspect = static_cast<double>(scene.render.size.width) / scene.render.size.height;
    Setting setting{.size = drawnSize(scene.render, withoutGpu),
                    .quality = scene.render.quality,
                    .seed = scene.render.seed,
                    .wireframe = scene.render.wireframe,
                    .viewpoint = resolveCamera(scene, *stage, aspect),
                    .bounds = stage->bounds,
                    .meshBounds = stage->meshBounds,
                    .beams = lights.beams,
                    .lamps = lampsOf(lights),
                    .sky = scene.sky,
                    .fogs = placeFogs(scene, library),
                    .classicFog = scene.classicFog};
    setting.beams.resize(std::min<std::size_t>(lights.beams.size(), shared::maxBeams));
    std::ranges::stable_sort(setting.fogs, std::greater(), [](const PlacedFog& fog) {
        return fog.kind == FogKind::Volume ? fog.bounds().radius() : infinity;
    });
    if (const std::optional<double> height = groundHeight(scene, stage->bounds)) {
        setting.ground = {*height, toVector(scene.ground.material.baseColor)};
    }
    Plan plan{stage, setting, materialDataOf(scene, *stage)};
    plan.setting.features = featuresOf(scene, plan, content);
    addFogFeatures(plan.setting);
    return plan;
}

Warnings shortfallsOf(const Scene& scene, const Plan& plan) {
    Warnings warnings = plan.stage->warnings;
    std::ranges::move(VolumeAtlas(plan.setting.fogs).warnings(), std::back_inserter(warnings));
    warnOfBurial(plan, warnings);
    warnOfStretching(scene, warnings);
    const auto warn = [&](std::string message, std::string remedy) {
        warnings.push_back(
            {.code = ErrorCode::Unsupported, .message = std::move(message), .remedy = std::move(remedy)});
    };
    if (const std::size_t count = lampMapsOf(plan.setting).lampsLeftOut; count > 0) {
        warn(fmt::format("there are too many lamps for the shadow maps, so the last {} cast no shadows", count),
             "Set shadows or light_shadows to false on those that need none");
    }
    if (std::ranges::count(plan.setting.lamps, LightKind::Directional, &Light::kind) > 0) {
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
