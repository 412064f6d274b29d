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
        const Stage& stage = *world.geometry();
        const LightBatch batch = pictureParamsOf(moment, world, PictureContent::Display, DeviceClass::Gpu).batches.front();
        std::ranges::move(warningsAbout(moment, stage, batch), std::back_inserter(warnings));
        std::ranges::move(doubtsAboutPlace(scene, stage, batch, libraryOf(assets)), std::back_inserter(warnings));
        const Vec3 half = stage.bounds.size() / 2.0;
        return SceneSummary{stage.triangleCount(),       stage.instances.size(),
                            stage.surfaces.size(),       stage.lights.size() + moment.lights.size(),
                            moment.fogs.size(),          stage.bounds.centre() - half,
                            stage.bounds.centre() + half};
    });
}

std::vector<std::string> presetNames() { return {presets::names().begin(), presets::names().end()}; }

Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets, Warnings& warnings) {
    return capture([&] {
        const Stage stage = buildStage(freeze(scene, libraryOf(assets)), libraryOf(assets));
        std::ranges::move(presets::apply(scene, name, landscapeOf(stage)), std::back_inserter(warnings));
    });
}

Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets) {
    Warnings unheard;
    return applyPreset(scene, name, assets, unheard);
}

}  // namespace airlight
