#include "render/scene_warnings.h"

#include <fmt/format.h>

#include <algorithm>

#include "almanac/stars.h"
#include "assets/bulbs.h"
#include "assets/fitting.h"
#include "core/color.h"
#include "core/failure.h"
#include "files/files.h"
#include "render/fog/volume_atlas.h"
#include "scene/daylight.h"
#include "scene/keyframes.h"

namespace airlight {
namespace {

void warnOfBurial(const FlatScene& flatScene, const LightBatch& batch, Warnings& warnings) {
    const std::optional<PlacedTerrain>& terrain = flatScene.terrain;
    const auto check = [&](const char* what, Vec3 point) {
        if (!terrain || !terrain->buries(point)) return;
        warnings.push_back({.message = fmt::format("{} under the terrain", what),
                            .remedy = fmt::format("At x = {:g}, z = {:g} its surface is at y = {:.1f}", point.x,
                                                  point.z, terrain->heightAt(point.x, point.z))});
    };
    check("the camera is", batch.params.viewpoint.position);
    if (const Bounds& meshes = flatScene.meshBounds; !meshes.empty())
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

void warnOfIdleKeys(const Material& material, std::string key, Warnings& warnings) {
    const Surface surface{.material = material};

    if (!surface.passesLight() && material.translucency == 0 && material.anisotropy == 0 && !surface.isMasked() &&
        !material.wireframe && material.depthBias == 0)
        return;
    warnings.push_back(
        {.code = ErrorCode::Unsupported,
         .message = "blending, transmission, translucency, anisotropy, wireframe and depth_bias have no effect here",
         .remedy = "Use a [[shape]]",
         .key = std::move(key)});
}

void warnOfBalls(const Scene& scene, Warnings& warnings) {
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        const bool torus = shape.kind == ShapeKind::Torus;
        if ((!torus && shape.kind != ShapeKind::Capsule) || shape.size != Vec3(shape.size.x)) continue;
        warnings.push_back({.message = "with the same size each way, this shape is a ball",
                            .remedy = torus ? "Try [1, 0.25, 1]" : "Try [0.5, 1, 0.5]",
                            .key = fmt::format("shape.{}.size", i)});
    }
}

void warnOfDefaultSun(const Scene& scene, const FrameParams& params, Warnings& warnings) {
    if (scene.sky.model != SkyModel::Hdri || !params.panorama || !scene.sun || scene.sun->hidden ||
        scene.sun->illuminance != Sun{}.illuminance)
        return;
    const Panorama& sky = *params.panorama;
    warnings.push_back(
        {.message = "[sun] replaces the HDRI's sun with one of the default strength",
         .remedy = fmt::format(
             "Leave it out, or start from the HDRI's: azimuth = {:.1f}, elevation = {:.1f}, illuminance = {:.0f}",
             glm::mod(sky.sun.azimuth + scene.sky.rotation, 360.0), sky.sun.elevation,
             luminanceOf(sky.sunIlluminance * toVector(scene.sky.luminance)))});
}

}  // namespace

Warnings doubtsAboutPlace(const Scene& source, const LightBatch& batch, AssetLibrary& library) {
    Warnings warnings;
    if (const Result<void> read = capture([&] {
            if (batch.params.nightSky.worldFromStars) almanac::stars();
        });
        !read) {
        warnings.push_back(read.error());
        warnings.back().message += ", so there are no stars";
    }
    const std::shared_ptr<const almanac::Weather> weather = library.weather(source);
    Scene scene = source;
    applyKeyframes(scene, weather.get());
    if (const std::vector<std::string> keys = keysAgainstTime(scene); hasTime(scene) && !keys.empty()) {
        warnings.push_back({.message = fmt::format("the given angles win over it: {}", fmt::join(keys, ", ")),
                            .remedy = "Leave them out, and the time places the sun and moon",
                            .key = "place.time"});
    }
    if (hasTime(scene)) {
        std::ranges::move(almanac::Locality(almanac::completed(*scene.place, weather.get())).doubts(),
                          std::back_inserter(warnings));
    }
    if (weather && hasTime(scene) &&
        !weather->visibilityAt(
            almanac::Locality(almanac::completed(*scene.place, weather.get())).instantOf(scene.place->time))) {
        warnings.push_back(
            {.message = "it has no visibility for that time, so it adds no haze", .file = scene.place->weather});
    }
    return warnings;
}

Warnings warningsAbout(const Scene& scene, const FlatScene& flatScene, const LightBatch& batch) {
    const auto& [params, lampMaps] = batch;
    Warnings warnings = flatScene.warnings;
    std::ranges::move(VolumeAtlas(params.fogs).warnings(), std::back_inserter(warnings));
    std::ranges::move(doubtsAboutModelSun(scene, flatScene.plainLights()), std::back_inserter(warnings));
    std::ranges::move(doubtsAboutFog(scene, flatScene), std::back_inserter(warnings));
    std::ranges::move(doubtsAboutLamps(params.lamps, flatScene, params.viewpoint.position),
                      std::back_inserter(warnings));
    warnOfBurial(flatScene, batch, warnings);
    warnOfStretching(scene, warnings);
    warnOfBalls(scene, warnings);
    warnOfDefaultSun(scene, params, warnings);
    if (scene.ground.enabled) warnOfIdleKeys(scene.ground.material, "ground.material", warnings);
    if (scene.terrain && scene.terrain->material)
        warnOfIdleKeys(*scene.terrain->material, "terrain.material", warnings);
    const auto warn = [&](std::string message, std::string remedy) {
        warnings.push_back(
            {.code = ErrorCode::Unsupported, .message = std::move(message), .remedy = std::move(remedy)});
    };
    if (const std::size_t count = lampMaps.lampsLeftOut; count > 0 && !params.quality.tracesPaths) {
        warn(fmt::format("there are too many lamps for the shadow maps, so the last {} cast no shadows", count),
             "The qualities realtime and final shadow them all");
    }
    if (std::ranges::any_of(params.lamps,
                            [](const Light& lamp) { return lamp.kind == LightKind::Directional && lamp.shadows; })) {
        warn(fmt::format("only the first {} directional lights cast shadows and light the fog", shared::maxBeams),
             "In the quality final they all do");
    }
    for (const Light& light : scene.lights) {
        if ((light.atmosphere == SkyRole::Sun && scene.sun) || (light.atmosphere == SkyRole::Moon && scene.moon)) {
            const char* body = light.atmosphere == SkyRole::Sun ? "sun" : "moon";
            warn(fmt::format("a [[light]] is the {0}, so it replaces [{0}]", body), "");
        }
    }
    return warnings;
}

}  // namespace airlight
