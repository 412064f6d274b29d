#include "render/plan.h"

#include <algorithm>
#include <cmath>

#include "assets/framing.h"
#include "render/fog/medium_plan.h"
#include "render/light_plan.h"
#include "scene/daylight.h"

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

/// In the open, and in stratified fog that only the sky and beams light, the column has all the answers.
bool needsProbes(const RenderSettings& settings, const Setting& setting) {
    const bool hasVolumes = std::ranges::count(setting.fogs, FogKind::Volume, &Fog::kind) > 0;
    const bool anyInTheWay =
        !setting.bounds.empty() || hasVolumes || (setting.ground && setting.quality == Quality::Final);
    if (!settings.indirect) return !settings.classic && anyInTheWay && setting.sky.model != SkyModel::None;
    return !settings.classic && (anyInTheWay || (!setting.fogs.empty() && !setting.lamps.empty()));
}

Features featuresOf(const Scene& scene, const Plan& plan, const Setting& setting, PictureContent content) {
    const auto flag = [](bool on) { return on ? 1 : 0; };
    const Stage& stage = *plan.stage;
    Features features{
        .layers = flag(content == PictureContent::Layers),
        .ground = flag(setting.ground.has_value()),
        .indirect = flag(scene.render.indirect && !scene.render.classic),
        .terrainShadows = flag(stage.terrain && stage.surfaces[stage.terrain->surface].material.shadows),
        .classic = flag(scene.render.classic),
        .probes = flag(needsProbes(scene.render, setting)),
    };
    if (setting.ground) features.materials = plan.materials.front().kind;
    for (const Instance& instance : stage.instances) {
        const Surface& surface = stage.surfaces[instance.surface];
        features.materials |= plan.materials[instance.surface + 1].kind;
        if (instance.outlinesTerrain || !surface.isBlended()) continue;
        features.film = 1;
        features.tints |= flag(surface.castsShadows() && !scene.render.classic);
    }
    return features;
}

/// A simplified level's normals stray too, which is not worth what it saves in a light scene.
bool needsFullMeshes(const RenderSettings& settings, std::size_t triangles) {
    constexpr std::array<std::size_t, 3> affordable{0, 50'000, 200'000};
    return settings.wireframe || settings.classic ||
           triangles <= affordable.at(static_cast<std::size_t>(settings.quality));
}

/// In a large `final` picture, what varies from sample to sample is hard to see. A CPU then takes half as many.
bool isThrifty(const RenderSettings& settings, bool withoutGpu) {
    return withoutGpu && settings.quality == Quality::Final &&
           1.0 * settings.size.width * settings.size.height > 960 * 540;
}

/// Batches share a still's samples, so long as each keeps enough to smooth its edges.
int samplesPerBatch(const RenderSettings& settings, int batches, bool thrifty) {
    const std::array byQuality{1, 16, thrifty ? 12 : 24};
    const int samples = settings.samples.value_or(byQuality.at(static_cast<std::size_t>(settings.quality)));
    return std::max((samples + batches - 1) / batches, std::min(samples, 9));
}

}  // namespace

Setting settingOf(const Scene& scene, const Stage& stage, AssetLibrary& library, bool withoutGpu) {
    const double aspect = static_cast<double>(scene.render.size.width) / scene.render.size.height;
    Setting setting{.size = drawnSize(scene.render, withoutGpu),
                    .quality = scene.render.quality,
                    .seed = scene.render.seed,
                    .wireframe = scene.render.wireframe,
                    .fullMeshes = needsFullMeshes(scene.render, stage.triangleCount()),
                    .shading = scene.render.shading,
                    .viewpoint = resolveCamera(scene, stage, aspect),
                    .bounds = stage.bounds,
                    .meshBounds = stage.meshBounds,
                    .sky = scene.render.classic ? Sky{.model = SkyModel::None} : turnedSky(scene),
                    .altitude = altitudeOf(scene),
                    .fogs = placeFogs(scene, library),
                    .classicFog = scene.classicFog};
    addLights(setting, scene, stage, library);
    if (setting.sky.model == SkyModel::Hdri) setting.panorama = library.panorama(scene.sky.file);
    if (scene.render.classic && scene.classicFog)
        setting.classicFog->luminance = scene.classicFog->luminance.value_or(1);
    if (const std::optional<double> height = groundHeight(scene, stage.bounds)) {
        setting.ground = {*height, scene.ground.material};
    }
    return setting;
}

Plan planFrame(const Scene& scene, const std::shared_ptr<const Stage>& stage, AssetLibrary& library,
               PictureContent content, bool withoutGpu, const std::optional<Tile>& tile) {
    Plan plan{stage, materialDataOf(scene, *stage)};
    Setting whole = settingOf(scene, *stage, library, withoutGpu);
    const bool thrifty = isThrifty(scene.render, withoutGpu);
    if (thrifty && !scene.render.samples) whole.samplesPerLighting = 2;
    if (tile) {
        whole.wholeView = std::exchange(whole.viewpoint, whole.viewpoint.cropped(tile->centre, tile->half));
        whole.size = {tile->size.x, tile->size.y};
    }
    whole.features = featuresOf(scene, plan, whole, content);
    for (Setting& setting : whole.quality == Quality::Final ? inBatches(whole) : std::vector{whole}) {
        planMedium(setting);
        LampMaps maps = lampMapsOf(setting);
        setting.features.lampShadows = maps.faces.empty() ? 0 : 1;
        plan.batches.push_back({std::move(setting), std::move(maps)});
    }
    plan.samplesPerBatch = samplesPerBatch(scene.render, static_cast<int>(plan.batches.size()), thrifty);
    return plan;
}

}  // namespace airlight
