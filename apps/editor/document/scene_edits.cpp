#include "document/scene_edits.h"

#include <airlight/area_light.h>
#include <airlight/shots.h>
#include <cmath>

#include "qt_text.h"

namespace airlight::editor {
namespace {

/// A household bulb, or in a wider view as much more as looks the same.
void fitLamp(Light& light, const Placement& where) {
    if (light.kind == LightKind::Directional) return;
    constexpr double roomLength = 8;
    const double scale = glm::max(where.distance / roomLength, glm::min(where.distance, 1.0));
    light.position = tidy(where.inView, where.size);
    light.lumens = tidy(800 * scale * scale, 8e4 * scale * scale);
    light.temperature = 2700;
    if (hasArea(light))
        light.size = Vec2(tidy(scale * (light.kind == LightKind::Tube ? 0.03 : 0.4), scale), tidy(scale * 0.4, scale));
    if (light.kind == LightKind::Tube) light.direction = {1, 0, 0};
}

std::vector<Selection> wholeEntries(const Document& document) {
    std::vector<Selection> entries = document.selections();
    std::erase_if(entries, [](const Selection& each) {
        return each.isPart() || fieldsOf(each).kind != FieldKind::List || each.table == "group";
    });
    return entries;
}

/// So that what was just added can be seen, whatever the scene's scale.
void fitToPlacement(Scene& scene, const std::string& table, const Placement& where) {
    const double size = tidy(where.size, 100 * where.size);
    const Vec3 foot = tidy(where.point, size);
    const Vec3 middle = tidy(foot + Vec3(0, size / 2, 0), size);
    if (table == "shape") {
        Shape& shape = scene.shapes.back();
        shape.size = Vec3(size);
        if (shape.kind == ShapeKind::Capsule) shape.size.x = shape.size.z = size / 2;
        if (shape.kind == ShapeKind::Torus) shape.size.y = size / 4;
        shape.position = tidy(foot + Vec3(0, shape.size.y / 2, 0), size);
    } else if (table == "point") {
        scene.points.back().position = foot;
    } else if (table == "light") {
        fitLamp(scene.lights.back(), where);
    } else if (table == "group") {
        scene.groups.back().name = unusedName("Lamps", groupNamesOf(scene));
    } else if (table == "water") {
        scene.water->height = tidy(foot.y + (size / 4), size);
    } else if (table == "fog") {
        Fog& fog = scene.fogs.back();
        fog.visibility = tidy(size * (fog.kind == FogKind::Volume ? 6 : 100), size);
        const double top = tidy(foot.y + size, size);
        if (fog.kind == FogKind::Height) std::tie(fog.height, fog.scaleHeight) = std::pair(foot.y, size);
        if (fog.kind == FogKind::HalfSpace) fog.height = top;
        if (fog.kind == FogKind::Layer) std::tie(fog.bottom, fog.top) = std::pair(foot.y, top);
        if (fog.kind == FogKind::Volume)
            std::tie(fog.position, fog.size) = std::pair(middle, Vec3(2 * size, size, 2 * size));
    }
}

}  // namespace

void fitNoise(Fog& fog, const Document& document) {
    const double radius =
        (fog.kind == FogKind::Volume ? document.loaded().fogBoxOf(fog).bounds : document.loaded().bounds()).radius();
    if (fog.noise && radius > 1e-2) fog.noise->scale = tidy(radius / 4, 25 * radius);
}

double tidy(double value, double scale) {
    const double digits = 3 - std::floor(std::log10(glm::max(scale, 1e-12)));
    const double power = std::pow(10, std::abs(digits));
    return (digits >= 0 ? std::round(value * power) / power : std::round(value / power) * power) + 0.0;
}

Vec3 tidy(Vec3 value, double scale) { return {tidy(value.x, scale), tidy(value.y, scale), tidy(value.z, scale)}; }

void addEntry(Document& document, const std::string& table, const std::string& kind, const Placement& where) {
    Scene scene = document.scene();
    const Selection added{table, fieldsOf(table).kind == FieldKind::List ? unwrap(countTables(scene, table)) : 0};
    unwrap(addTableFor(scene, added));
    if (!kind.empty()) store(scene, added, "kind", kind);
    setShown(scene, added, true);
    fitToPlacement(scene, table, where);
    if (table == "cloud") unwrap(fitAdditions(scene, document.scene(), {}, document.assets()));
    document.edit(scene, QObject::tr("Add %1").arg(qt(titleOf(scene, added))), added);
}

void addModel(Document& document, const std::filesystem::path& file) {
    Scene scene = document.scene();
    scene.models.push_back({.file = file});
    document.edit(scene, QObject::tr("Add %1").arg(qt(file.filename())), Selection{"model", scene.models.size() - 1});
}

void duplicateSelection(Document& document) {
    Scene scene = document.scene();
    std::vector<Selection> copies;
    for (const Selection& original : wholeEntries(document)) {
        copies.push_back({original.table, unwrap(countTables(scene, original.table))});
        unwrap(duplicateTable(scene, tableKeyOf(original)));
        if (original.table == "light") scene.lights.back().atmosphere = SkyRole::None;
    }
    if (copies.empty())
        Q_EMIT document.refused({.message = "only models, shapes, lights, fogs, clouds and points can be duplicated"});
    if (!copies.empty() && document.edit(scene, QObject::tr("Duplicate"))) document.selectMany(copies);
}

void deleteSelection(Document& document) {
    std::vector<Selection> chosen = document.selections();
    if (chosen.empty()) return;
    // From the end, so that the others keep their numbers. A model's parts come before the model.
    std::ranges::sort(chosen, std::greater());
    Scene scene =
        document.draftFor(std::ranges::count(chosen, Selection{"sun"}) > 0 ? Selection{"sun"} : chosen.front());
    bool removed = false;
    for (const Selection& selection : chosen) {
        const FieldInfo& field = fieldsOf(selection);
        const bool removable =
            !selection.isPart() && selection.table != "sun" && (field.optional || field.kind == FieldKind::List);
        removable ? unwrap(removeTable(scene, tableKeyOf(selection))) : setShown(scene, selection, false);
        removed = removed || removable;
    }
    document.edit(scene, removed ? QObject::tr("Delete") : QObject::tr("Hide"),
                  removed ? std::optional(Selection{}) : std::nullopt);
}

void toggleSelectionShown(Document& document) {
    if (document.selection().empty()) return;
    const std::vector<Selection> chosen = document.selections();
    Scene scene =
        document.draftFor(std::ranges::count(chosen, Selection{"sun"}) > 0 ? Selection{"sun"} : document.selection());
    const bool shown = isShown(scene, document.selection()).value_or(false);
    for (const Selection& selection : chosen) setShown(scene, selection, !shown);
    document.edit(scene, shown ? QObject::tr("Hide") : QObject::tr("Show"));
}

void rename(Document& document, const Selection& selection, const std::string& name) {
    Scene scene = document.scene();
    if (selection.table == "group") {
        const std::string old = scene.groups.at(selection.index).name;
        const auto follow = [&](auto& lights) {
            for (auto& light : lights) light.group = light.group == old ? name : light.group;
        };
        follow(scene.lights);
        for (Model& model : scene.models) follow(model.lamps);
    }
    store(scene, selection, "name", name);
    document.edit(scene, QObject::tr("Rename"));
}

std::string unusedName(const std::string& stem, const std::vector<std::string>& taken) {
    std::string name = stem;
    for (int number = 2; std::ranges::count(taken, name) > 0; ++number) name = stem + " " + std::to_string(number);
    return name;
}

void groupSelectedLights(Document& document, const std::string& name) {
    Scene scene = document.scene();
    for (const Selection& selection : document.selections()) {
        if (selection.table == "light" || selection.partKind == "lamp") store(scene, selection, "group", name);
    }
    if (std::ranges::count(scene.groups, name, &Group::name) == 0) scene.groups.push_back({name});
    document.edit(scene, QObject::tr("Group"));
}

void previewCloudCover(Document& document, double cover) {
    Scene scene = document.scene();
    if (scene.clouds.empty()) {
        scene.clouds.emplace_back();
        unwrap(fitAdditions(scene, document.scene(), {}, document.assets()));
    }
    scene.clouds.front().cover = cover;
    scene.clouds.front().hidden = false;
    document.preview(scene);
}

void toggleShown(Document& document, const Selection& selection) {
    if (selection.empty()) return;
    Scene scene = document.draftFor(selection);
    const bool shown = isShown(scene, selection).value_or(false);
    setShown(scene, selection, !shown);
    document.edit(scene, shown ? QObject::tr("Hide") : QObject::tr("Show"));
}

void usePreset(Document& document, const std::string& name) {
    Scene scene = document.scene();
    Warnings replaced;
    const Result<void> applied = applyPreset(scene, name, document.assets(), replaced);
    if (!applied) Q_EMIT document.refused(applied.error());
    if (!applied || !document.edit(scene, QObject::tr("Preset %1").arg(qt(name))) || replaced.empty()) return;
    const QString note = qt(replaced.front().message);
    Q_EMIT document.noted(note.left(1).toUpper() + note.mid(1) + ".");
}

}  // namespace airlight::editor
