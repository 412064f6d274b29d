#include "assets/framing.h"
#include "core/failure.h"
#include "core/files.h"
#include "export/lighting.h"
#include "render/sky/direct_light.h"
#include "scene/daylight.h"

namespace airlight {
namespace exporting {

Lighting::Lighting(const Scene& frozen, AssetLibrary& library)
    : scene(frozen),
      stage(buildStage(scene, library)),
      eye(resolveCamera(scene, stage, static_cast<double>(scene.render.size.width) / scene.render.size.height)),
      lights(illuminationOf(scene, stage, library)),
      fogs(placeFogs(scene, library)),
      floor(groundHeight(scene, stage.bounds).value_or(stage.bounds.empty() ? 0 : stage.bounds.low.y)) {}

Vec3 Lighting::arriving(const Beam& beam) const {
    if (beam.role == SkyRole::None) return beam.illuminance;
    return beam.illuminance * airTransmittance(scene.sky, altitudeOf(scene) + floor + (stage.bounds.size().y / 4) + 1,
                                               bearingOf(beam.toLight).elevation);
}

}  // namespace exporting

namespace {

namespace fs = std::filesystem;

void requireReplaceable(const fs::path& target, const Scene& scene) {
    for (const fs::path& input : AssetLibrary::filesOf(scene)) {
        if (std::error_code absent; fs::equivalent(input, target, absent)) {
            throw Failure({.message = "the scene reads this file, and the export would replace it",
                           .remedy = "Choose another folder",
                           .file = target});
        }
    }
    requireWritable(target);
}

/// All but those of the volumes.
std::vector<std::string> namesKnownAhead(const Scene& frozen, const ExportOptions& options) {
    using namespace exporting;
    std::vector<std::string> names{gltfFileName};
    if (frozen.sky.model != SkyModel::None) {
        for (const char* name : {sunlessSkyFileName, relativeSkyFileName, skyFileName}) names.emplace_back(name);
    }
    for (const Engine engine : options.engines) names.push_back(fileNameOf(engine));
    return names;
}

}  // namespace

Result<ExportReport> exportScene(const Scene& scene, const fs::path& folder, const ExportOptions& options,
                                 const Assets& assets, const Progress& progress) {
    return capture([&] {
        using namespace exporting;
        if (options.skyWidth < 16 || options.skyWidth > 8192 || options.skyWidth % 2 != 0)
            reject("the sky's width is {}, and not an even number from 16 to 8192", options.skyWidth);
        if (scene.render.classic) reject("a textbook picture has no physical lighting to export");
        const Lighting lighting(unwrap(momentOf(scene, assets)), libraryOf(assets));
        makeFolder(folder);
        for (const std::string& name : namesKnownAhead(lighting.scene, options))
            requireReplaceable(folder / name, scene);
        Package package;
        if (!scene.keys.empty())
            package.notCarriedOver.push_back(fmt::format("keyframes: this is frame {}", scene.render.frame));
        addSky(package, lighting, options, assets, progress);
        addGltf(package, lighting);
        addVolumes(package, lighting);
        for (const Engine engine : options.engines) addEngine(package, lighting, engine);

        ExportReport done{.notCarriedOver = package.notCarriedOver};
        for (const auto& file : package.files) requireReplaceable(done.files.emplace_back(folder / file.first), scene);
        for (const auto& [name, bytes] : package.files) writeFileAtomically(folder / name, bytes);
        return done;
    });
}

}  // namespace airlight
