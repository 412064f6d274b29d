#include <airlight/assets.h>
#include <airlight/scene_file.h>

#include "assets/moment.h"
#include "core/failure.h"
#include "render/scene_warnings.h"
#include "scene/presets.h"

namespace airlight {

Result<SceneSummary> checkScene(const Scene& scene, const Assets& assets, Warnings& warnings) {
    return capture([&] {
        const Scene moment = unwrap(momentOf(scene, assets));
        World world;
        world.update(moment, libraryOf(assets));
        const FlatScene& flatScene = *world.geometry();
        const LightBatch batch =
            pictureParamsOf(moment, world, PictureContent::Display, DeviceClass::Gpu).batches.front();
        std::ranges::move(warningsAbout(moment, flatScene, batch), std::back_inserter(warnings));
        std::ranges::move(doubtsAboutPlace(scene, batch, libraryOf(assets)), std::back_inserter(warnings));
        const Vec3 half = flatScene.bounds.size() / 2.0;
        return SceneSummary{flatScene.triangleCount(),
                            flatScene.instances.size(),
                            flatScene.surfaces.size(),
                            flatScene.lights.size() + moment.lights.size(),
                            moment.fogs.size(),
                            flatScene.bounds.centre() - half,
                            flatScene.bounds.centre() + half};
    });
}

std::vector<std::string> presetNames() { return {presets::names().begin(), presets::names().end()}; }

Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets, Warnings& warnings) {
    return capture([&] {
        const FlatScene flatScene = buildFlatScene(freeze(scene, libraryOf(assets)), libraryOf(assets));
        std::ranges::move(presets::apply(scene, name, landscapeOf(flatScene)), std::back_inserter(warnings));
    });
}

Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets) {
    Warnings unheard;
    return applyPreset(scene, name, assets, unheard);
}

}  // namespace airlight
