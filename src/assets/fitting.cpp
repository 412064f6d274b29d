#include "assets/fitting.h"

#include <airlight/scene_file.h>
#include <fmt/core.h>

#include <algorithm>

#include "assets/moment.h"
#include "assets/picking.h"
#include "core/failure.h"
#include "optics/cloud_layer.h"

namespace airlight {
namespace {

/// Where the picture is taken, if the land is uneven.
double groundInView(const Scene& scene, const FlatScene& flatScene) {
    const double lowest = lowestGround(scene, flatScene);
    const std::optional<Vec3>& camera = scene.camera.position;
    if (const std::optional<PlacedTerrain>& terrain = flatScene.terrain) {
        const Vec3 site = camera && terrain->liesUnder(*camera) ? *camera : flatScene.meshBounds.centre();
        const bool known = terrain->liesUnder(site) && (site == camera || !flatScene.meshBounds.empty());
        return glm::max(lowest, known ? terrain->heightAt(site.x, site.z) : terrain->medianHeight());
    }
    if (!camera || (scene.ground.enabled && scene.ground.height)) return lowest;
    const std::optional<Hit> under = pick(flatScene, std::nullopt, {*camera, {0, -1, 0}});
    return under ? under->point.y : lowest;
}

/// Its errors are for whatever checks or renders the scene to report.
Result<std::pair<Scene, FlatScene>> staged(const Scene& scene, AssetLibrary& library) {
    return capture([&] {
        unwrap(validate(scene));
        const Scene moment = freeze(scene, library);
        return std::pair(moment, buildFlatScene(moment, library));
    });
}

std::vector<std::string_view> keysThatPlace(FogKind kind) {
    switch (kind) {
        case FogKind::Height:
        case FogKind::HalfSpace: return {"height"};
        case FogKind::Layer: return {"bottom", "top"};
        case FogKind::Volume: return {"position", "file"};
    }
    return {};
}

}  // namespace

double lowestGround(const Scene& scene, const FlatScene& flatScene) {
    const std::optional<double> plane = groundHeight(scene, flatScene.bounds);
    if (flatScene.terrain) return glm::max(plane.value_or(-infinity), flatScene.terrain->bounds.low.y);
    const Bounds& bounds = flatScene.bounds;
    return plane.value_or(bounds.empty() || (bounds.low.y <= 0 && bounds.high.y >= 0) ? 0 : bounds.low.y);
}

void layAddedFogs(Scene& scene, std::size_t first, std::span<const std::string> given, AssetLibrary& library) {
    std::optional<double> ground;
    for (std::size_t index = first; index < scene.fogs.size(); ++index) {
        Fog& fog = scene.fogs[index];
        const auto isGiven = [&](std::string_view key) {
            return std::ranges::count(given, fmt::format("fog.{}.{}", index, key)) > 0;
        };
        if (std::ranges::any_of(keysThatPlace(fog.kind), isGiven)) continue;
        if (!ground) {
            const Result<std::pair<Scene, FlatScene>> built = staged(scene, library);
            if (!built) return;
            ground = groundInView(built->first, built->second);
        }
        switch (fog.kind) {
            case FogKind::Height:
            case FogKind::HalfSpace: fog.height = *ground; break;
            case FogKind::Layer:
                std::tie(fog.bottom, fog.top) = std::pair(*ground + fog.bottom, *ground + fog.top);
                break;
            case FogKind::Volume: fog.position.y = *ground; break;
        }
    }
}

void raiseAddedClouds(Scene& scene, std::size_t first, AssetLibrary& library) {
    if (scene.clouds.size() <= first) return;
    const Result<std::pair<Scene, FlatScene>> built = staged(scene, library);
    const double ground = built ? 100 * std::trunc(groundInView(built->first, built->second) / 100) : 0;
    for (Cloud& cloud : std::span(scene.clouds).subspan(first)) {
        if (!cloud.base && ground != 0) cloud.base = glm::clamp(ground + *withDefaults(cloud).base, -1e4, 9e4);
    }
}

void hideFormerSun(Scene& scene, const Scene& before, AssetLibrary& library) {
    if (scene.models.empty() || hasOwnSun(before) || before.sky.model == SkyModel::Hdri || !hasOwnSun(scene)) return;
    const Result<std::pair<Scene, FlatScene>> built = staged(scene, library);
    const std::vector<ModelLamp> lamps = built ? landscapeOf(built->second).parallelLamps : std::vector<ModelLamp>();
    if (lamps.empty() || scene.render.classic) return;
    if (std::ranges::count(scene.models[lamps[0].model].lamps, lamps[0].name, &LampOverride::name) == 0)
        hideLamp(scene, lamps[0]);
}

Warnings doubtsAboutFog(const Scene& scene, const FlatScene& flatScene) {
    // Three scale heights leave a twentieth of the density.
    constexpr double scaleHeights = 3;
    const double ground = lowestGround(scene, flatScene);
    Warnings warnings;
    for (std::size_t index = 0; index < scene.fogs.size() && (scene.ground.enabled || flatScene.terrain); ++index) {
        const Fog& fog = scene.fogs[index];
        const bool layer = fog.kind == FogKind::Layer;
        const double top = layer ? fog.top : fog.height + (scaleHeights * fog.scaleHeight);
        if (fog.hidden || (!layer && fog.kind != FogKind::Height) || top >= ground) continue;
        warnings.push_back({.message = fmt::format("the fog lies under the ground, which is at y = {:.6g}", ground),
                            .remedy = "Raise it",
                            .key = fmt::format("fog.{}.{}", index, layer ? "top" : "height")});
    }
    return warnings;
}

void takeOverSun(Scene& scene, const FlatScene& flatScene) {
    if (scene.sun || lightInRole(scene, SkyRole::Sun) != nullptr) return;
    const std::vector<Light> lights = flatScene.plainLights();
    const Light* source = modelSun(scene, lights);
    scene.sun = effectiveSun(scene, lights);
    if (source != nullptr && !flatScene.skySun)
        hideLamp(scene, {flatScene.lights.at(source - lights.data()).owner, source->name});
}

}  // namespace airlight
