#include <airlight/assets.h>
#include <airlight/scene_file.h>

#include "assets/framing.h"
#include "core/failure.h"
#include "render/plan.h"
#include "scene/presets.h"

namespace airlight {

Assets::Assets() : library_(std::make_shared<AssetLibrary>()) {}

Result<SceneSummary> checkScene(const Scene& scene, const Assets& assets, Warnings& warnings) {
    return capture([&] {
        unwrap(validate(scene));
        const Stage stage = buildStage(scene, assets.library());
        resolveCamera(scene, stage, 1);
        std::ranges::move(shortfallsOf(scene, stage), std::back_inserter(warnings));
        const Vec3 half = stage.bounds.size() / 2.0;
        return SceneSummary{stage.triangleCount(),       stage.instances.size(),
                            stage.surfaces.size(),       stage.lights.size() + scene.lights.size(),
                            scene.fogs.size(),           stage.bounds.centre() - half,
                            stage.bounds.centre() + half};
    });
}

std::vector<std::string> presetNames() { return {presets::names().begin(), presets::names().end()}; }

Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets) {
    return capture([&] { presets::apply(scene, name, buildStage(scene, assets.library()).bounds); });
}

}  // namespace airlight
