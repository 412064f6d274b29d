#include "viewport/handle_drag.h"

#include <cmath>

#include "document/scene_edits.h"

namespace airlight::editor {
namespace {

constexpr double handlePixels = 80, reachPixels = 9;

QPolygonF outlineOf(const Projector& projector, const Handle& handle) {
    const double length = handlePixels * projector.metresPerPixel(handle.origin);
    std::vector<Vec3> points{handle.origin + 0.2 * length * handle.axis, handle.origin + length * handle.axis};
    if (handle.slide) {
        const bool central = handle.axis == Vec3(0);
        const glm::dmat3 axes = central ? projector.view.basis : glm::dmat3(1);
        const int normal = central ? 2 : handle.color;
        // Seen edge-on, a plane would run away under the pointer.
        const Vec3 sight = projector.rayAt(projector.project(handle.origin).value_or(QPointF())).direction;
        if (!central && std::abs(sight[normal]) < 0.15) return {};
        points.clear();
        for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1)}) {
            const Vec2 place = length * (central ? 0.08 * corner : 0.42 + 0.1 * corner);
            points.push_back(handle.origin + axes[(normal + 1) % 3] * place.x + axes[(normal + 2) % 3] * place.y);
        }
    }
    if (handle.tool == Tool::Turn) {
        points.clear();
        const glm::dmat3 axes = basisLookingAlong(handle.axis);
        for (int step = 0; step <= 48; ++step) {
            points.push_back(handle.origin +
                             axes * Vec3(std::cos(step * pi / 24), std::sin(step * pi / 24), 0) * length);
        }
    }
    QPolygonF outline;
    for (const Vec3 point : points) {
        const std::optional<QPointF> pixel = projector.project(point);
        if (!pixel) return {};
        outline << *pixel;
    }
    return outline;
}

double distanceTo(const QPolygonF& outline, QPointF pixel) {
    double nearest = infinity;
    if (outline.size() == 5 && outline.containsPoint(pixel, Qt::OddEvenFill)) return 0;
    for (qsizetype i = 1; i < outline.size(); ++i) {
        const QPointF span = outline[i] - outline[i - 1];
        const double along =
            QPointF::dotProduct(pixel - outline[i - 1], span) / glm::max(QPointF::dotProduct(span, span), 1e-9);
        nearest = glm::min(nearest, QLineF(outline[i - 1] + glm::clamp(along, 0.0, 1.0) * span, pixel).length());
    }
    return nearest;
}

/// Where a ray passes nearest to the handle's axis.
double alongAxis(const Handle& handle, const Ray& ray) {
    const double cosine = glm::dot(handle.axis, ray.direction);
    const Vec3 offset = ray.origin - handle.origin;
    return (glm::dot(offset, handle.axis) - (cosine * glm::dot(offset, ray.direction))) /
           glm::max(1 - (cosine * cosine), 1e-3);
}

double stepped(double amount, double step) { return std::round(amount / step) * step; }

}  // namespace

void drawHandle(QPainter& painter, const Projector& projector, const Handle& handle, bool active) {
    const QPolygonF outline = outlineOf(projector, handle);
    if (outline.empty()) return;
    constexpr std::array<QRgb, 4> colors{0xF0524F, 0x7ED957, 0x4F9DFF, 0xE8E8E8};
    const QColor color(active ? 0xFFE066 : colors.at(handle.color));
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 110), 4.5), QPen(color, 2.4)}) {
        painter.setPen(pen);
        painter.drawPolyline(outline);
    }
    if (handle.tool == Tool::Turn || handle.slide) return;
    painter.save();
    painter.translate(outline.back());
    painter.rotate(-QLineF(outline.front(), outline.back()).angle());
    painter.setPen(QColor(0, 0, 0, 110));
    painter.setBrush(color);
    painter.drawPolygon(handle.tool == Tool::Move ? QPolygonF({{-3, -6}, {12, 0}, {-3, 6}})
                                                  : QPolygonF(QRectF(-5, -5, 10, 10)));
    painter.restore();
}

const Handle* handleAt(const Projector& projector, const std::vector<Handle>& handles, QPointF pixel) {
    const auto distance = [&](const Handle& handle) { return distanceTo(outlineOf(projector, handle), pixel); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) <= reachPixels ? &*nearest : nullptr;
}

double dragAmount(const Projector& projector, const Handle& handle, QPointF from, QPointF to, bool snap) {
    const double length = handlePixels * projector.metresPerPixel(handle.origin);
    if (handle.tool == Tool::Turn) {
        const QPointF centre = projector.project(handle.origin).value_or(from);
        const Vec3 sight = projector.rayAt(centre).direction;
        const double facing = -glm::dot(handle.axis, sight);
        double degrees = glm::sign(facing) * std::remainder(QLineF(centre, from).angleTo(QLineF(centre, to)), 360);
        if (std::abs(facing) < 0.4) {
            // Seen edge-on, a ring rolls under the pointer by its near side.
            const Handle tangent{Tool::Move, handle.origin, glm::normalize(glm::cross(sight, handle.axis))};
            degrees =
                glm::degrees(alongAxis(tangent, projector.rayAt(to)) - alongAxis(tangent, projector.rayAt(from))) /
                length;
        }
        return stepped(degrees, snap ? 15 : 0.1);
    }
    double travel = alongAxis(handle, projector.rayAt(to)) - alongAxis(handle, projector.rayAt(from));
    if (handle.tool == Tool::Move) return tidy(travel, length * (snap ? 500 : 5));
    if (handle.axis == Vec3(0)) travel = (to.x() - from.x() + from.y() - to.y()) * length / handlePixels;
    return std::exp2(stepped(glm::clamp(travel / length, -20.0, 20.0), snap ? 0.5 : 1e-3));
}

Vec3 slideAmount(const Projector& projector, const Handle& handle, QPointF from, QPointF to, bool snap) {
    const Vec3 normal = handle.axis == Vec3(0) ? projector.view.forward() : handle.axis;
    const double length = handlePixels * projector.metresPerPixel(handle.origin);
    const auto onPlane = [&](QPointF pixel) {
        const Ray ray = projector.rayAt(pixel);
        const double t = glm::dot(handle.origin - ray.origin, normal) / glm::dot(ray.direction, normal);
        const double farthest = 20 * glm::distance(handle.origin, ray.origin);
        return ray.origin + (t > 0 && t < farthest ? t : farthest) * ray.direction;
    };
    const Vec3 shift = onPlane(to) - onPlane(from);
    return tidy(shift - normal * glm::dot(shift, normal), length * (snap ? 500 : 5));
}

}  // namespace airlight::editor
