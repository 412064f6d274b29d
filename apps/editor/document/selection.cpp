#include "document/selection.h"

#include <fmt/core.h>

#include <algorithm>

#include "scene/tables.h"

namespace airlight::editor {
namespace {

bool hasKey(Record record, std::string_view key) { return std::ranges::count(*record.table, key, &Field::key) > 0; }

template <class Override>
void dropIdle(std::vector<Override>& overrides) {
    std::erase_if(overrides, [](const Override& change) { return change == Override{.name = change.name}; });
}

}  // namespace

bool existsIn(const Scene& scene, const Selection& selection) {
    if (selection.empty()) return false;
    return selection.table == "sun" ||
           selection.index < findField(sceneFields(), selection.table).children.count(&scene);
}

Record recordFor(Scene& scene, const Selection& selection) {
    const Record owner = recordOf(scene).child(findField(sceneFields(), selection.table), selection.index);
    if (!selection.isPart()) return owner;
    const Field& list = findField(*owner.table, selection.partKind);
    std::size_t index = 0;
    while (index < owner.count(list) && owner.child(list, index).get("name") != Value(selection.partName)) ++index;
    const Record part = owner.child(list, index);
    part.set(findField(*part.table, "name"), selection.partName);
    return part;
}

void dropIdleOverrides(Scene& scene) {
    for (Model& model : scene.models) {
        dropIdle(model.nodes);
        dropIdle(model.lamps);
        dropIdle(model.materials);
    }
}

std::optional<bool> isShown(Scene& scene, const Selection& selection) {
    const Record record = recordFor(scene, selection);
    if (hasKey(record, "enabled")) return std::get<bool>(record.get("enabled"));
    return hasKey(record, "hidden") ? std::optional(!std::get<bool>(record.get("hidden"))) : std::nullopt;
}

void setShown(Scene& scene, const Selection& selection, bool shown) {
    const Record record = recordFor(scene, selection);
    if (hasKey(record, "enabled")) record.set(findField(*record.table, "enabled"), shown);
    if (hasKey(record, "hidden")) record.set(findField(*record.table, "hidden"), !shown);
}

std::string captionOf(std::string_view key) {
    if (key == "ev100") return "EV100";
    if (key == "fps") return "Frame rate";
    if (key == "fov") return "Field of view";
    std::string caption(key);
    std::ranges::replace(caption, '_', ' ');
    caption[0] = static_cast<char>(std::toupper(caption[0]));
    return caption;
}

std::string titleOf(Scene& scene, const Selection& selection) {
    if (selection.isPart()) return selection.partName;
    if (findField(sceneFields(), selection.table).kind != FieldKind::List) return captionOf(selection.table);
    const Record record = recordFor(scene, selection);
    if (const auto name = std::get<std::string>(record.get("name")); !name.empty()) return name;
    if (selection.table == "model") return scene.models[selection.index].file.stem().string();
    if (selection.table == "point") return fmt::format("Point {}", selection.index + 1);
    const std::string kind = captionOf(std::get<std::string>(record.get("kind")));
    return fmt::format("{} {}", selection.table == "shape" ? kind : kind + " " + selection.table, selection.index + 1);
}

std::vector<Instance> instancesOf(const Scene& scene, const FlatScene& flatScene, AssetLibrary& library,
                                  const Selection& selection) {
    const bool model = selection.table == "model";
    const bool terrain = selection.table == "terrain";
    if (!model && !terrain && selection.table != "shape") return {};
    if (model && scene.models.at(selection.index).hidden) return {};
    const auto asset = model ? library.model(scene.models[selection.index].file) : nullptr;
    std::vector<Instance> found;
    std::ranges::copy_if(flatScene.instances, std::back_inserter(found), [&](const Instance& instance) {
        if (terrain || instance.outlinesTerrain) return terrain == instance.outlinesTerrain;
        if (instance.owner != selection.index || model != (instance.node >= 0)) return false;
        if (selection.partKind == "material") return flatScene.surfaces[instance.surface].name == selection.partName;
        for (int node = instance.node; selection.partKind == "node" && node >= 0; node = asset->nodes[node].parent) {
            if (asset->nodes[node].name == selection.partName) return true;
        }
        return !selection.isPart();
    });
    return found;
}

}  // namespace airlight::editor
