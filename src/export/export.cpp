#include <airlight/area_light.h>
#include "assets/framing.h"
#include "assets/inputs.h"
#include "core/failure.h"
#include "export/blender.h"
#include "export/dialect.h"
#include "export/folder.h"
#include "optics/cloud_tracker.h"
#include "render/sky/direct_light.h"
#include "scene/daylight.h"
#include "scene/scene_json.h"

namespace airlight {
namespace exporting {

Lighting::Lighting(const Scene& frozen, AssetLibrary& assets)
    : scene(frozen),
      flatScene(buildFlatScene(scene, assets)),
      eye(resolveCamera(scene, flatScene, static_cast<double>(scene.render.size.width) / scene.render.size.height)),
      lights(illuminationOf(scene, flatScene, assets)),
      fogs(placeFogs(scene, assets)),
      floor(groundHeight(scene, flatScene.bounds).value_or(flatScene.bounds.empty() ? 0 : flatScene.bounds.low.y)),
      trueLamps(lights.lamps),
      library(assets) {
    // Engines differ too much in their lamps with a size, so each becomes a point or a spot of the same flux.
    for (Light& lamp : lights.lamps) {
        if (!hasArea(lamp)) continue;
        const AreaLight shape(lamp);
        const bool tube = lamp.kind == LightKind::Tube;
        // A spot of 90 degrees falls off as the cosine squared.
        lamp.intensity = intensityOf(lamp) * (tube ? pi / 4 : 1.5);
        lamp.lumens = lamp.luminance = std::nullopt;
        lamp.kind = tube ? LightKind::Point : LightKind::Spot;
        lamp.innerAngle = 0;
        lamp.outerAngle = 90;
        lamp.radius = std::sqrt(shape.outlineArea() / pi);
    }
}

Vec3 Lighting::site() const {
    const Vec3 centre = flatScene.bounds.centre();
    return {centre.x, floor + (flatScene.bounds.size().y / 4) + 1, centre.z};
}

Vec3 Lighting::arriving(const DirectionalLight& beam) const {
    const Vec3 lux =
        beam.illuminance *
        cloudTransmittance(placeClouds(scene.clouds, scene.sky, secondsOf(scene.render)), {site(), beam.toLight});
    if (beam.role == SkyRole::None) return lux;
    return lux * airTransmittance(scene.sky, altitudeOf(scene) + site().y, bearingOf(beam.toLight).elevation);
}

std::string Lighting::nameOf(const Instance& instance) const { return airlight::nameOf(instance, scene, library); }

std::string Lighting::nameOfLamp(std::size_t index) const {
    const std::string& name = lights.lamps.at(index).name;
    return name.empty() ? fmt::format("Lamp {}", index + 1) : name;
}

}  // namespace exporting

namespace {

namespace fs = std::filesystem;

std::vector<std::string> fileNamesOf(const exporting::Lighting& lighting, const ExportOptions& options) {
    using namespace exporting;
    std::vector<std::string> names = volumeFileNamesOf(lighting);
    names.emplace_back(gltfFileName);
    if (lighting.scene.sky.model != SkyModel::None) {
        for (const char* name : {sunlessSkyFileName, relativeSkyFileName, skyFileName}) names.emplace_back(name);
    }
    if (lighting.scene.sky.model == SkyModel::Atmosphere) names.emplace_back(skyTablesFileName);
    for (const Engine engine : options.engines) {
        engine == Engine::Blender ? void(names.insert(names.end(), blenderFileNames.begin(), blenderFileNames.end()))
                                  : names.push_back(fileNameOf(engine));
    }
    return names;
}

}  // namespace

ExportReport exportSparing(Inputs inputs, const Scene& scene, const fs::path& folder, const ExportOptions& options,
                           const Assets& assets, const Progress& progress) {
    using namespace exporting;
    if (options.skyWidth < 16 || options.skyWidth > 8192 || options.skyWidth % 2 != 0)
        reject("the sky's width is {}, and not an even number from 16 to 8192", options.skyWidth);
    if (scene.render.classic) reject("a textbook picture has no physical lighting to export");
    const Lighting lighting(unwrap(momentOf(scene, assets)), libraryOf(assets));
    inputs.add(inputsOf(scene, assets));
    for (const fs::path& file : options.inputs) inputs.add(file);
    const Json job{wire::jsonOf(scene), options.engines, options.skyWidth};
    Outputs outputs(inputs, job.dump(-1, ' ', false, Json::error_handler_t::replace));
    outputs.claimFolder(folder);
    for (const std::string& name : fileNamesOf(lighting, options)) outputs.check(folder / name);

    Package package;
    if (!scene.keys.empty())
        package.notCarriedOver.push_back(fmt::format("keyframes: this is frame {}", scene.render.frame));
    if (std::ranges::any_of(scene.lights, hasArea)) {
        package.notCarriedOver.emplace_back(
            "lights.gltf: the shapes of rect, disc and tube lights: they become spots and points of the same flux");
    }
    if (!lighting.scene.clouds.empty()) {
        package.notCarriedOver.emplace_back(
            "the edges of the clouds' shadows: the sun has the strength that it has in the scene's middle");
    }
    if (scene.water && !scene.water->hidden) package.notCarriedOver.emplace_back("the water");
    if (scene.camera.fStop || scene.render.shutter > 0)
        package.notCarriedOver.emplace_back("motion blur, and outside Blender depth of field");
    addSky(package, lighting, options, assets, progress);
    addGltf(package, lighting);
    addVolumes(package, lighting);
    if (!options.engines.empty()) {
        const Appearance appearance =
            appearanceOf(lighting, options.device, assets, [&](double) { return !progress || progress(1); });
        for (const Engine engine : std::set(options.engines.begin(), options.engines.end())) {
            engine == Engine::Blender ? addBlender(package, lighting, appearance.ev100)
                                      : addEngine(package, lighting, appearance, engine);
        }
    }
    report(progress, 1, "export");

    ExportReport done{.notCarriedOver = package.notCarriedOver};
    for (const auto& file : package.files) done.files.push_back(folder / file.first);
    done.warnings = replaceExport(outputs, folder, package.files);
    return done;
}

Result<ExportReport> exportScene(const Scene& scene, const fs::path& folder, const ExportOptions& options,
                                 const Assets& assets, const Progress& progress) {
    return capture([&] { return exportSparing({}, scene, folder, options, assets, progress); });
}

}  // namespace airlight
