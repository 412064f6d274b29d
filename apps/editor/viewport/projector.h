// Between the world and the widget's pixels, and drawing that goes with it.
#pragma once

#include <airlight/view.h>

#include <airlight/loaded_scene.h>
#include <QPainter>

namespace airlight::editor {

struct Projector {
    Viewpoint view;
    QRectF area;                      ///< Where the picture is.
    std::optional<double> section{};  ///< No mesh shows above it.

    /// Unset behind the camera.
    std::optional<QPointF> project(Vec3 point) const;

    Ray rayAt(QPointF pixel) const;

    /// The surface that a pixel shows.
    std::optional<LoadedScene::Hit> pick(const LoadedScene& loaded, QPointF pixel) const;

    double metresPerPixel(Vec3 point) const;

    /// With the painter's pen, cut at the camera's plane.
    void line(QPainter& painter, Vec3 from, Vec3 to) const;
    void ellipse(QPainter& painter, Vec3 centre, Vec3 first, Vec3 second) const;

    /// The cube from -0.5 to 0.5, placed.
    void box(QPainter& painter, const glm::dmat4& transform) const;
};

/// Light text on a dark pill, which reads over any picture. It is moved if need be to lie within `bounds`.
void drawBadge(QPainter& painter, QPointF middle, const QString& text, const QRectF& bounds);

}  // namespace airlight::editor
