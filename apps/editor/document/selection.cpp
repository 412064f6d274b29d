#include "document/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include "errors.h"

namespace airlight::editor {
namespace {

Value selectedValue(Scene& scene, const Selection& selection, const std::string& key) {
    return unwrap(getValue(scene, unwrap(addTableFor(scene, selection)) + "." + key));
}

template <class Override>
void dropIdle(std::vector<Override>& overrides) {
    std::erase_if(overrides, [](const Override& change) { return change == Override{.name = change.name}; });
}

}  // namespace

bool existsIn(const Scene& scene, const Selection& selection) {
    if (selection.empty()) return false;
    return selection.table == "sun" || selection.index < unwrap(countTables(scene, selection.table));
}

const FieldInfo& fieldsOf(std::string_view table) {
    const FieldInfo* fields = FieldInfo::root().child(table);
    if (fields == nullptr) cli::reject("a scene has no table \"{}\"", table);
    return *fields;
}

const FieldInfo& fieldsOf(const Selection& selection) {
    const FieldInfo& table = fieldsOf(selection.table);
    return selection.isPart() ? *table.child(selection.partKind) : table;
}

std::string tableKeyOf(const Selection& selection) {
    const bool listed = fieldsOf(selection.table).kind == FieldKind::List;
    return listed ? fmt::format("{}.{}", selection.table, selection.index) : selection.table;
}

void store(Scene& scene, const Selection& selection, const std::string& key, const Value& value) {
    unwrap(setValue(scene, unwrap(addTableFor(scene, selection)) + "." + key, value));
}

void dropIdleOverrides(Scene& scene) {
    for (Model& model : scene.models) {
        dropIdle(model.nodes);
        dropIdle(model.lamps);
        dropIdle(model.materials);
    }
}

std::optional<bool> isShown(Scene& scene, const Selection& selection) {
    if (fieldsOf(selection).child("enabled") != nullptr)
        return std::get<bool>(selectedValue(scene, selection, "enabled"));
    if (fieldsOf(selection).child("hidden") != nullptr)
        return !std::get<bool>(selectedValue(scene, selection, "hidden"));
    return std::nullopt;
}

void setShown(Scene& scene, const Selection& selection, bool shown) {
    if (fieldsOf(selection).child("enabled") != nullptr) store(scene, selection, "enabled", shown);
    if (fieldsOf(selection).child("hidden") != nullptr) store(scene, selection, "hidden", !shown);
}

std::string captionOf(std::string_view key) {
    if (key == "ev100") return "EV100";
    if (key == "fps") return "Frame rate";
    if (key == "lut") return "LUT";
    if (key == "fov") return "Field of view";
    std::string caption(key);
    std::ranges::replace(caption, '_', ' ');
    caption[0] = static_cast<char>(std::toupper(caption[0]));
    return caption;
}

std::string titleOf(Scene& scene, const Selection& selection) {
    if (selection.isPart()) return selection.partName;
    if (fieldsOf(selection).kind != FieldKind::List) return captionOf(selection.table);
    if (const auto name = std::get<std::string>(selectedValue(scene, selection, "name")); !name.empty()) return name;
    if (selection.table == "model") return scene.models[selection.index].file.stem().string();
    if (selection.table == "cloud") return captionOf(std::get<std::string>(selectedValue(scene, selection, "kind")));
    if (selection.table == "point") return fmt::format("Point {}", selection.index + 1);
    const std::string kind = captionOf(std::get<std::string>(selectedValue(scene, selection, "kind")));
    return fmt::format("{} {}", selection.table == "shape" ? kind : kind + " " + selection.table, selection.index + 1);
}

}  // namespace airlight::editor
