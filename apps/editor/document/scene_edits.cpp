#include "document/scene_edits.h"

#include <airlight/area_light.h>
#include <cmath>

#include "qt_text.h"

namespace airlight::editor {
namespace {

void fitLamp(Light& light, Vec3 foot, double size) {
    if (light.kind == LightKind::Directional) return;
    light.position = tidy(foot + Vec3(0, size, 0), size);
    light.intensity = tidy(20000 * size * size, 1e6 * size * size);
    if (hasArea(light))
        light.size = Vec2(tidy(size * (light.kind == LightKind::Tube ? 0.03 : 0.5), size), tidy(size / 2, size));
    if (light.kind == LightKind::Tube) light.direction = {1, 0, 0};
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
        fitLamp(scene.lights.back(), foot, size);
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
    document.edit(scene, QObject::tr("Add %1").arg(qt(titleOf(scene, added))), added);
}

void addModel(Document& document, const std::filesystem::path& file) {
    Scene scene = document.scene();
    scene.models.push_back({.file = file});
    document.edit(scene, QObject::tr("Add %1").arg(qt(file.filename())), Selection{"model", scene.models.size() - 1});
}

void duplicateSelection(Document& document) {
    const Selection original = document.selection();
    if (original.empty() || original.isPart() || fieldsOf(original).kind != FieldKind::List) {
        Q_EMIT document.refused({.message = "only models, shapes, lights, fogs and points can be duplicated"});
        return;
    }
    Scene scene = document.scene();
    const Selection copy{original.table, unwrap(countTables(scene, original.table))};
    unwrap(duplicateTable(scene, tableKeyOf(original)));
    if (original.table == "light") scene.lights.back().atmosphere = SkyRole::None;
    document.edit(scene, QObject::tr("Duplicate"), copy);
}

void deleteSelection(Document& document) {
    const Selection selection = document.selection();
    if (selection.empty()) return;
    Scene scene = document.draftFor(selection);
    const FieldInfo& field = fieldsOf(selection);
    const bool removable =
        !selection.isPart() && selection.table != "sun" && (field.optional || field.kind == FieldKind::List);
    if (removable) {
        unwrap(removeTable(scene, tableKeyOf(selection)));
    } else {
        setShown(scene, selection, false);
    }
    document.edit(scene, removable ? QObject::tr("Delete") : QObject::tr("Hide"), removable ? Selection{} : selection);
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
