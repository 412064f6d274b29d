#include "assets/moment.h"

#include <airlight/assets.h>
#include <airlight/scene_file.h>

#include <algorithm>

#include "assets/fitting.h"
#include "assets/framing.h"
#include "core/failure.h"
#include "optics/fog_density.h"
#include "scene/daylight.h"
#include "scene/keyframes.h"
#include "scene/weather_sky.h"

namespace airlight {
namespace {

bool isPlaying(const Model& model, AssetLibrary& library) {
    return !model.hidden && model.animationSpeed != 0 && plays(model, *library.model(model.file));
}

/// The weather was observed at y = 0, unless all of the scene's ground is higher.
Vec3 weatherStation(const Scene& scene, AssetLibrary& library) {
    const FlatScene flatScene = buildFlatScene(scene, library);
    // Coarsely, so that the clouds stay while things move.
    const Vec3 middle = 128.0 * glm::round(flatScene.bounds.centre() / 128.0);
    return {middle.x, glm::max(lowestGround(scene, flatScene), 0.0), middle.z};
}

Scene atFrame(Scene scene, int frame, AssetLibrary& library) {
    scene.render.frame = frame;
    const std::shared_ptr<const almanac::Weather> weather = library.weather(scene);
    if (!scene.keys.empty()) {
        applyKeyframes(scene, weather.get());
        scene.keys.clear();
        if (Result<void> valid = validate(scene); !valid) {
            valid.error().message += fmt::format(", at frame {}", frame);
            unwrap(valid);
        }
    }
    const std::size_t ownFogs = scene.fogs.size();
    const std::optional<almanac::SkyReport> report = settlePlace(scene, weather.get());
    for (Model& model : scene.models) {
        if (isPlaying(model, library))
            model.animationStart += std::exchange(model.animationSpeed, 0) * secondsOf(scene.render);
    }
    if (!report && scene.fogs.size() == ownFogs) return scene;
    const Vec3 station = weatherStation(scene, library);
    double hazeDepth = 0;
    if (scene.fogs.size() > ownFogs) {
        Fog& haze = scene.fogs.back();
        haze.height = station.y;
        hazeDepth = fullExtinction(haze) * haze.scaleHeight;
    }
    if (report) addWeatherSky(scene, *report, station, hazeDepth);
    return scene;
}

/// A ground and a camera that are fitted to moving things would shake with them, so they keep to the first frame.
void steady(Scene& scene, const Scene& first, AssetLibrary& library) {
    const FlatScene flatScene = buildFlatScene(first, library);
    if (!scene.ground.height) scene.ground.height = groundHeight(first, flatScene.bounds);
    Camera& camera = scene.camera;
    if (flatScene.bounds.empty() || !framesItself(camera, flatScene)) return;
    Scene unshifted{.camera = camera, .place = scene.place};
    unshifted.camera.shift = 0;
    const Viewpoint view =
        resolveCamera(unshifted, flatScene, static_cast<double>(scene.render.size.width) / scene.render.size.height);
    if (camera.fStop) camera.focus = view.focus;
    if (!camera.lookAt) camera.lookAt = view.position + view.forward();
    camera.position = view.position;
    camera.near = view.near;
    if (view.projection == Projection::Orthographic) camera.height = view.height;
}

}  // namespace

Scene freeze(const Scene& scene, AssetLibrary& library) {
    Scene moment = atFrame(scene, scene.render.frame, library);
    if (scene.render.frame + scene.render.frameOffset == 1 || (scene.keys.empty() && !playsModels(scene, library)))
        return moment;
    Scene start = scene;
    start.render.frameOffset = 0;
    const Scene first = atFrame(std::move(start), 1, library);
    if (std::tie(first.models, first.shapes, first.terrain) != std::tie(moment.models, moment.shapes, moment.terrain))
        steady(moment, first, library);
    return moment;
}

bool playsModels(const Scene& scene, AssetLibrary& library) {
    return std::ranges::any_of(scene.models, [&](const Model& model) { return isPlaying(model, library); });
}

bool blursMotion(const Scene& scene, AssetLibrary& library) {
    const auto drifts = [](const Fog& fog) { return fog.noise && fog.noise->wind != Vec3(0); };
    return scene.render.shutter > 0 && (!scene.keys.empty() || playsModels(scene, library) || scene.water ||
                                        !scene.clouds.empty() || std::ranges::any_of(scene.fogs, drifts));
}

Scene freezeWithinShutter(Scene scene, double share, AssetLibrary& library) {
    scene.render.frameOffset += scene.render.shutter * (share - 0.5);
    return freeze(scene, library);
}

Result<Scene> momentOf(const Scene& scene, const Assets& assets) {
    return capture([&] {
        unwrap(validate(scene));
        return freeze(scene, libraryOf(assets));
    });
}

}  // namespace airlight
