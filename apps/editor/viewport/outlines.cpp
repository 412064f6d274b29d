#include "viewport/outlines.h"

#include <airlight/area_light.h>
#include <cmath>

namespace airlight::editor {
namespace {

constexpr double markerPixels = 6;

QPen penFor(bool selected, QColor color) {
    if (selected) return {QColor(255, 176, 64), 1.6};
    color.setAlpha(110);
    return {color, 1};
}

void drawGlobe(QPainter& painter, const Projector& projector, Vec3 centre, const glm::dmat3& radii) {
    for (int axis = 0; axis < 3; ++axis) projector.ellipse(painter, centre, radii[axis], radii[(axis + 1) % 3]);
}

void drawMarker(QPainter& painter, const Projector& projector, Vec3 point) {
    if (const std::optional<QPointF> pixel = projector.project(point)) {
        painter.setBrush(QColor(16, 18, 22, 90));
        painter.drawEllipse(*pixel, markerPixels, markerPixels);
        painter.drawEllipse(*pixel, 1.5, 1.5);
    }
}

void drawShape(QPainter& painter, const Projector& projector, const AreaLight& shape) {
    const Vec3 across = shape.axes[0] * shape.half.x;
    const Vec3 along = shape.axes[1] * shape.half.y;
    if (shape.kind == LightKind::Disc) return projector.ellipse(painter, shape.centre, across, along);
    for (const double side : {-1, 1}) {
        projector.line(painter, shape.centre + side * across - along, shape.centre + side * across + along);
        if (shape.kind == LightKind::Tube) {
            projector.ellipse(painter, shape.centre + side * along, across, shape.axes[2] * shape.half.x);
        } else {
            projector.line(painter, shape.centre + side * along - across, shape.centre + side * along + across);
        }
    }
}

void drawLight(QPainter& painter, const Projector& projector, const Light& light, bool selected) {
    drawMarker(painter, projector, light.position);
    if (selected && light.range && light.kind == LightKind::Point)
        drawGlobe(painter, projector, light.position, glm::dmat3(*light.range));
    if (hasArea(light)) drawShape(painter, projector, AreaLight(light));
    if (light.kind == LightKind::Point || light.kind == LightKind::Tube) return;
    const double stub = projector.metresPerPixel(light.position) * (selected ? 160 : 22);
    const double length = selected && light.kind == LightKind::Spot ? light.range.value_or(stub) : stub;
    const glm::dmat3 axes = basisLookingAlong(light.direction);
    if (light.kind != LightKind::Spot)
        return projector.line(painter, light.position, light.position - length * axes[2]);
    for (const double degrees : {light.outerAngle, selected ? light.innerAngle : light.outerAngle}) {
        const Vec3 centre = light.position - axes[2] * length * std::cos(glm::radians(degrees));
        const double radius = length * std::sin(glm::radians(degrees));
        projector.ellipse(painter, centre, radius * axes[0], radius * axes[1]);
        for (const Vec3 side : {axes[0], axes[1], -axes[0], -axes[1]}) {
            if (degrees == light.outerAngle) projector.line(painter, light.position, centre + radius * side);
        }
    }
}

void drawPlane(QPainter& painter, const Projector& projector, double height, Vec3 normal, Vec3 focus, int cells) {
    const glm::dmat3 axes = basisLookingAlong(-normal);
    const Vec3 centre = focus - axes[2] * glm::dot(focus - Vec3(0, height, 0), axes[2]);
    const double half = 0.3 * projector.area.height() * projector.metresPerPixel(focus);
    for (int i = 0; i <= cells; ++i) {
        const double across = (2.0 * i / cells) - 1;
        projector.line(painter, centre + axes * Vec3(across, -1, 0) * half, centre + axes * Vec3(across, 1, 0) * half);
        projector.line(painter, centre + axes * Vec3(-1, across, 0) * half, centre + axes * Vec3(1, across, 0) * half);
    }
}

void drawFog(QPainter& painter, const Projector& projector, const LoadedScene& loaded, const Fog& fog, bool selected,
             Vec3 focus) {
    const Vec3 up(0, 1, 0);
    if (fog.kind == FogKind::Volume) {
        const glm::dmat4 transform = loaded.fogBoxOf(fog).transform;
        if (fog.shape == VolumeShape::Box) projector.box(painter, transform);
        if (fog.shape == VolumeShape::Ellipsoid)
            drawGlobe(painter, projector, Vec3(transform[3]), glm::dmat3(transform) / 2.0);
        drawMarker(painter, projector, fog.position);
    } else if (selected && fog.kind == FogKind::Layer) {
        for (const double height : {fog.bottom, fog.top}) drawPlane(painter, projector, height, up, focus, 4);
    } else if (selected) {
        drawPlane(painter, projector, fog.height, fog.kind == FogKind::HalfSpace ? fog.normal : up, focus, 8);
        if (fog.kind == FogKind::Height) drawPlane(painter, projector, fog.height + fog.scaleHeight, up, focus, 1);
    }
}

void drawSelectedGeometry(QPainter& painter, const Projector& projector, const Document& document) {
    painter.setPen(penFor(true, {}));
    for (const Selection& selection : document.selections()) {
        if (const auto box = document.loaded().boxOf(selection)) projector.box(painter, *box);
    }
}

}  // namespace

std::vector<LoadedScene::Lamp> placedLights(const Document& document) {
    std::vector<LoadedScene::Lamp> placed;
    const std::vector<Light>& lights = document.scene().lights;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (!lights[i].hidden) placed.push_back({{"light", i}, lights[i]});
    }
    std::ranges::move(document.loaded().modelLamps(), std::back_inserter(placed));
    return placed;
}

std::optional<Light> selectedLight(const Document& document) { return lightOf(document, document.selection()); }

std::optional<Light> lightOf(const Document& document, const Selection& selection) {
    const std::vector<LoadedScene::Lamp> lights = placedLights(document);
    const auto found = std::ranges::find(lights, selection, &LoadedScene::Lamp::object);
    return found == lights.end() ? std::nullopt : std::optional(found->light);
}

void drawOutlines(QPainter& painter, const Projector& projector, const Document& document, Vec3 focus) {
    const Scene& scene = document.scene();
    const Selection& selection = document.selection();
    const std::vector<Selection> chosen = document.selections();
    for (const auto& [owner, light] : placedLights(document)) {
        painter.setPen(penFor(std::ranges::count(chosen, owner) > 0, QColor(255, 240, 200)));
        drawLight(painter, projector, light, owner == selection);
    }
    for (std::size_t i = 0; i < scene.fogs.size(); ++i) {
        const bool selected = selection == Selection{"fog", i};
        painter.setPen(penFor(selected, QColor(170, 215, 255)));
        if (!scene.fogs[i].hidden) drawFog(painter, projector, document.loaded(), scene.fogs[i], selected, focus);
    }
    for (std::size_t i = 0; i < scene.points.size(); ++i) {
        painter.setPen(penFor(selection == Selection{"point", i}, QColor(150, 255, 180)));
        if (!scene.points[i].hidden) drawMarker(painter, projector, scene.points[i].position);
    }
    painter.setPen(penFor(true, {}));
    if (selection.table == "water" && scene.water)
        drawPlane(painter, projector, scene.water->height, {0, 1, 0}, focus, 4);
    if (selection.table == "classic_fog" && scene.classicFog)
        drawPlane(painter, projector, scene.classicFog->height, {0, 1, 0}, focus, 8);
    drawSelectedGeometry(painter, projector, document);
}

Selection selectionAt(const Projector& projector, const Document& document, QPointF pixel) {
    const Scene& scene = document.scene();
    const auto marks = [&](Vec3 point) {
        const std::optional<QPointF> marker = projector.project(point);
        return marker && QLineF(*marker, pixel).length() <= markerPixels + 3;
    };
    for (const auto& [owner, light] : placedLights(document)) {
        if (marks(light.position)) return owner;
    }
    for (std::size_t i = 0; i < scene.fogs.size(); ++i) {
        if (scene.fogs[i].kind == FogKind::Volume && !scene.fogs[i].hidden && marks(scene.fogs[i].position))
            return {"fog", i};
    }
    for (std::size_t i = 0; i < scene.points.size(); ++i) {
        if (!scene.points[i].hidden && marks(scene.points[i].position)) return {"point", i};
    }
    const Ray ray = projector.rayAt(pixel);
    const auto hit = projector.pick(document.loaded(), pixel);
    // A lamp may lie right on a ceiling.
    double nearest = hit ? 1.001 * hit->distance : infinity;
    std::optional<Selection> lamp;
    for (const auto& [owner, light] : placedLights(document)) {
        const double distance = hasArea(light) ? AreaLight(light).distanceAlong(ray) : infinity;
        if (distance < nearest) std::tie(nearest, lamp) = std::pair(distance, owner);
    }
    if (lamp) return *lamp;
    if (!hit) return {"sky"};
    const Selection& chosen = document.selection();
    const bool again = hit->object.table == "model" && chosen.table == "model" && chosen.index == hit->object.index;
    return again ? Selection{"model", chosen.index, "node", hit->node} : hit->object;
}

}  // namespace airlight::editor
