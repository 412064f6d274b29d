#include <airlight/assets.h>
#include <airlight/scene_file.h>

#include "core/failure.h"
#include "render/shortfalls.h"
#include "scene/presets.h"

namespace airlight {

Result<SceneSummary> checkScene(const Scene& scene, const Assets& assets, Warnings& warnings) {
    return capture([&] {
        unwrap(validate(scene));
        // The reference has no budget for shadows either.
        Scene drawn = scene;
        drawn.render.quality = std::min(scene.render.quality, Quality::Final);
        const Plan plan = planFrame(drawn, std::make_shared<Stage>(buildStage(scene, assets.library())),
                                    assets.library(), PictureContent::Display, false);
        const Stage& stage = *plan.stage;
        std::ranges::move(shortfallsOf(scene, plan), std::back_inserter(warnings));
        const Vec3 half = stage.bounds.size() / 2.0;
        return SceneSummary{stage.triangleCount(),       stage.instances.size(),
                            stage.surfaces.size(),       stage.lights.size() + scene.lights.size(),
                            scene.fogs.size(),           stage.bounds.centre() - half,
                            stage.bounds.centre() + half};
    });
}

std::vector<std::string> presetNames() { return {presets::names().begin(), presets::names().end()}; }

Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets) {
    return capture([&] { presets::apply(scene, name, landscapeOf(buildStage(scene, assets.library()))); });
}

}  // namespace airlight
