#include "viewport/projector.h"

#include <cmath>

namespace airlight::editor {
namespace {

constexpr double nearest = 1e-4;

}  // namespace

std::optional<QPointF> Projector::project(Vec3 point) const {
    const Vec3 offset = point - view.position;
    if (view.projection != Projection::Equirect && glm::dot(offset, view.forward()) < nearest / 2) return std::nullopt;
    const Vec2 screen = *view.screenOf(offset);
    return area.center() + QPointF(screen.x * area.width() / 2, -screen.y * area.height() / 2);
}

Ray Projector::rayAt(QPointF pixel) const {
    const QPointF offset = pixel - area.center();
    return view.rayThrough({2 * offset.x() / area.width(), -2 * offset.y() / area.height()});
}

double Projector::metresPerPixel(Vec3 point) const {
    if (view.projection == Projection::Equirect) return glm::distance(point, view.position) * pi / area.height();
    const double depth =
        view.projection == Projection::Perspective ? std::abs(glm::dot(point - view.position, view.forward())) : 1;
    return 2 * view.halfExtent().y * glm::max(depth, nearest) / area.height();
}

void Projector::line(QPainter& painter, Vec3 from, Vec3 to) const {
    if (view.projection == Projection::Equirect) return;
    const double fromDepth = glm::dot(from - view.position, view.forward());
    const double toDepth = glm::dot(to - view.position, view.forward());
    // Cutting well ahead of the plane keeps the projected end within what QPainter handles quickly.
    const double cut = glm::max(glm::max(fromDepth, toDepth) / 200, nearest);
    if (fromDepth < cut && toDepth < cut) return;
    const Vec3 crossing = glm::mix(from, to, (cut - fromDepth) / (toDepth - fromDepth));
    const std::optional<QPointF> start = project(fromDepth < cut ? crossing : from);
    const std::optional<QPointF> end = project(toDepth < cut ? crossing : to);
    if (start && end) painter.drawLine(*start, *end);
}

void Projector::ellipse(QPainter& painter, Vec3 centre, Vec3 first, Vec3 second) const {
    constexpr int steps = 48;
    const auto at = [&](int step) {
        return centre + first * std::cos(2 * pi * step / steps) + second * std::sin(2 * pi * step / steps);
    };
    for (int step = 0; step < steps; ++step) line(painter, at(step), at(step + 1));
}

void Projector::box(QPainter& painter, const glm::dmat4& transform) const {
    const Bounds cube{Vec3(-0.5), Vec3(0.5)};
    for (unsigned corner = 0; corner < 8; ++corner) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((corner & axis) == 0) {
                line(painter, transformPoint(transform, cube.corner(corner)),
                     transformPoint(transform, cube.corner(corner | axis)));
            }
        }
    }
}

void drawBadge(QPainter& painter, QPointF middle, const QString& text, const QRectF& bounds) {
    QRectF pill(QPointF(), painter.fontMetrics().size(0, text) + QSize(20, 10));
    pill.moveCenter(middle);
    pill.moveRight(std::min(pill.right(), bounds.right() - 4));
    pill.moveBottom(std::min(pill.bottom(), bounds.bottom() - 4));
    pill.moveLeft(std::max(pill.left(), bounds.left() + 4));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 18, 22, 205));
    painter.drawRoundedRect(pill, 6, 6);
    painter.setPen(QColor(240, 240, 244));
    painter.drawText(pill, Qt::AlignCenter, text);
}

std::optional<LoadedScene::Hit> Projector::pick(const LoadedScene& loaded, QPointF pixel) const {
    Ray ray = rayAt(pixel);
    const bool overCut = section && ray.origin.y > *section;
    if (overCut && ray.direction.y >= 0) return std::nullopt;
    const double skipped = overCut ? (*section - ray.origin.y) / ray.direction.y : 0;
    ray.origin += skipped * ray.direction;
    std::optional<LoadedScene::Hit> hit = loaded.pick(ray, loaded.groundHeight());
    if (!hit || (section && hit->point.y > *section && hit->object.table != "terrain")) return std::nullopt;
    hit->distance += skipped;
    return hit;
}

}  // namespace airlight::editor
