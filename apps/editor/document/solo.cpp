#include "document/solo.h"
#include <algorithm>

namespace airlight::editor {

namespace {

bool shines(const Selection& each) {
    return each.table == "light" || each.table == "group" || each.table == "sun" || each.table == "moon" ||
           each.partKind == "lamp";
}

void soloLights(Scene& scene, const std::vector<Selection>& chosen, const LoadedScene& loaded) {
    const auto keeps = [&](const Selection& light, const std::string& group) {
        return std::ranges::any_of(chosen, [&](const Selection& each) {
            return each == light || (each.table == "group" && scene.groups.at(each.index).name == group);
        });
    };
    loaded.takeOverSun(scene);
    for (std::size_t i = 0; i < scene.lights.size(); ++i)
        scene.lights[i].hidden = scene.lights[i].hidden || !keeps({"light", i}, scene.lights[i].group);
    for (const auto& [owner, light] : loaded.modelLamps()) {
        if (!keeps(owner, light.group)) setShown(scene, owner, false);
    }
    if (!keeps({"moon"}, {})) scene.moon.reset();
    if (keeps({"sun"}, {})) return;
    scene.sun = Sun{.hidden = true};
    if (!scene.moon) scene.sky = {.model = SkyModel::None};
}

}  // namespace

Scene soloed(Scene scene, const std::vector<Selection>& chosen, const LoadedScene& loaded) {
    if (std::ranges::any_of(chosen, shines)) soloLights(scene, chosen, loaded);
    const auto isGeometry = [](const Selection& each) {
        return each.table == "shape" || (each.table == "model" && each.partKind != "lamp");
    };
    if (std::ranges::none_of(chosen, isGeometry)) return scene;
    const auto keepChosen = [&](auto& list, const char* table) {
        for (std::size_t i = 0; i < list.size(); ++i) {
            list[i].hidden = list[i].hidden || std::ranges::none_of(chosen, [&](const Selection& each) {
                                 return each.table == table && each.index == i;
                             });
        }
    };
    keepChosen(scene.models, "model");
    keepChosen(scene.shapes, "shape");
    return scene;
}

}  // namespace airlight::editor
