#include "viewport/pointing.h"
#include <airlight/daylight.h>
#include <airlight/lights.h>
#include "document/scene_edits.h"
#include "qt_text.h"
#include "viewport/outlines.h"

namespace airlight::editor {

namespace {

void placeLamp(Fitting fitting, Document& document, const LoadedScene::Hit& surface) {
    Scene scene = document.scene();
    std::vector<std::string> names;
    for (const Light& light : scene.lights) names.push_back(light.name);
    Light& lamp = scene.lights.emplace_back(lampOn(fitting, surface));
    lamp.name = unusedName(fittingNames.at(static_cast<std::size_t>(fitting)), names);
    document.edit(scene, QObject::tr("Add %1").arg(qt(lamp.name)), Selection{"light", scene.lights.size() - 1});
}

/// With `mirrored`, each first moves to where the surface would mirror it to the eye.
void aimLights(Document& document, const LoadedScene::Hit& surface, std::optional<Vec3> mirrored) {
    Scene scene = document.scene();
    bool any = false;
    for (const Selection& selection : document.selections()) {
        if (selection.table == "sun" && mirrored) {
            const Bearing bearing = bearingOf(*mirrored);
            document.loaded().aim(
                scene, SkyRole::Sun,
                {tidy(glm::mod(bearing.azimuth - northOf(scene), 360.0), 10), tidy(bearing.elevation, 10)});
            any = true;
        }
        std::optional<Light> light = lightOf(document, selection);
        if (!light) continue;
        any = true;
        if (mirrored) {
            // As far off as it was, unless that is through a wall.
            const auto wall = document.loaded().pick({surface.point + 1e-3 * surface.normal, *mirrored},
                                                     document.loaded().groundHeight());
            const double distance =
                glm::min(glm::distance(light->position, surface.point), wall ? 0.92 * wall->distance : infinity);
            light->position = surface.point + *mirrored * distance;
            if (light->kind != LightKind::Directional)
                moveLight(scene, document.loaded(), selection, tidy(light->position, distance / 10));
        }
        if (light->position != surface.point)
            aimLight(scene, document.loaded(), selection, surface.point - light->position);
    }
    if (any) document.edit(scene, mirrored ? QObject::tr("Place highlight") : QObject::tr("Aim"));
    if (!any) Q_EMIT document.refused({.message = "first select a lamp"});
}

/// In a section the ceiling cannot be clicked, so a click on the floor under it stands for it.
LoadedScene::Hit mountFor(Fitting fitting, const Document& document, const Projector& projector,
                          const LoadedScene::Hit& clicked) {
    if (!projector.section || clicked.normal.y < 0.7 || fitting == Fitting::StreetLamp) return clicked;
    const auto ceiling = document.loaded().pick({clicked.point + 1e-3 * clicked.normal, {0, 1, 0}}, std::nullopt);
    constexpr double overTable = 2.15;
    return ceiling && ceiling->point.y > *projector.section &&
                   (fitting != Fitting::Bulb || ceiling->distance > overTable)
               ? *ceiling
               : clicked;
}

void placePoint(Document& document, const LoadedScene::Hit& surface) {
    Scene scene = document.scene();
    std::vector<std::string> names;
    for (const Point& point : scene.points) names.push_back(point.name);
    // Rounding must not put it behind the surface.
    scene.points.push_back({unusedName("Point", names),
                            glm::round(1000.0 * surface.point + 2.0 * surface.normal) / 1000.0,
                            tidy(surface.normal, 1)});
    document.edit(scene, QObject::tr("Add point"), Selection{"point", scene.points.size() - 1});
}

void focusOn(Document& document, Vec3 point) {
    Scene scene = document.scene();
    const Viewpoint view = unwrap(document.loaded().viewpoint(1));
    const double distance = glm::dot(point - view.position, view.forward());
    if (distance <= 0) return Q_EMIT document.refused({.message = "that lies behind the camera"});
    scene.camera.focus = tidy(distance, distance);
    scene.camera.fStop = scene.camera.fStop.value_or(2.8);
    document.edit(scene, QObject::tr("Focus"), Selection{"camera"});
}

}  // namespace

QString hintFor(Tool tool) {
    switch (tool) {
        case Tool::PlaceSun:
            return "Click the sky to put the sun (or a selected light) there, or drag from a point on an object to "
                   "where its shadow should fall.";
        case Tool::PlaceLamp: return "Click a ceiling, a wall or a table to put the lamp on it. Esc ends.";
        case Tool::Aim: return "Click where the selected lamps should shine.";
        case Tool::Highlight: return "Click where the selected lamp's highlight should be.";
        case Tool::PickMaterial: return "Click a surface to change its material.";
        case Tool::Focus: return "Click what the camera should have in focus.";
        case Tool::Meter: return "Point at a surface to read its lux. Click to keep a point there.";
        case Tool::DragClouds: return "Drag a cloud, or its shadow on the ground, to where you want it.";
        default: return {};
    }
}

void pointWith(Tool tool, Fitting fitting, Document& document, const Projector& projector, QPointF pixel) {
    const std::optional<LoadedScene::Hit> hit = projector.pick(document.loaded(), pixel);
    if (!hit) return Q_EMIT document.refused({.message = "there is no surface there"});
    if (tool == Tool::PlaceLamp) placeLamp(fitting, document, mountFor(fitting, document, projector, *hit));
    if (tool == Tool::Aim) aimLights(document, *hit, std::nullopt);
    if (tool == Tool::Highlight) aimLights(document, *hit, glm::reflect(projector.rayAt(pixel).direction, hit->normal));
    if (tool == Tool::Focus) focusOn(document, hit->point);
    if (tool == Tool::Meter) placePoint(document, *hit);
    if (tool == Tool::PickMaterial) {
        document.select(hit->object.table == "model" ? Selection{"model", hit->object.index, "material", hit->material}
                                                     : hit->object);
    }
}

Scene withCloudsDragged(Scene before, const Document& document, const Projector& projector, QPointF from, QPointF to) {
    // A weather file's clouds become the scene's own.
    if (before.clouds.empty()) before.clouds = document.moment().clouds;
    const Selection& selection = document.selection();
    const std::size_t lead = selection.table == "cloud" ? selection.index : 0;
    if (before.clouds.empty()) return before;
    const Value base = unwrap(document.loaded().valueInEffect({"cloud", lead}, "base"));
    const Ray first = projector.rayAt(from);
    const auto shadow = projector.pick(document.loaded(), from);
    const double cloudY = std::get<double>(base);
    const double y = shadow && first.origin.y < cloudY ? shadow->point.y : cloudY;
    const auto onLevel = [&](const Ray& ray) {
        const double farthest = 30 * std::abs(y - ray.origin.y);
        const double t = (y - ray.origin.y) / ray.direction.y;
        return ray.origin + ray.direction * (t > 0 && t < farthest ? t : farthest);
    };
    Vec3 shift = (onLevel(projector.rayAt(to)) - onLevel(first)) * Vec3(1, 0, 1);
    // A shadow is far wider than a small scene, and would seem not to move.
    constexpr double leastMetresPerPixel = 2;
    const double least = leastMetresPerPixel * QLineF(from, to).length();
    if (glm::length(shift) > 0 && glm::length(shift) < least) shift *= least / glm::length(shift);
    for (std::size_t i = 0; i < before.clouds.size(); ++i) {
        if (selection.table != "cloud" || i == lead)
            before.clouds[i].offset = glm::round(before.clouds[i].offset + shift);
    }
    return before;
}

}  // namespace airlight::editor
