#include "viewport/gizmo_painter.h"

namespace airlight::editor {

gizmo::View gizmoViewOf(const Projector& projector, QSize viewport) {
    const glm::dmat3 b = projector.view.compassBasis();
    return {{b[0].x, b[0].y, b[0].z},
            {b[1].x, b[1].y, b[1].z},
            {-b[2].x, -b[2].y, -b[2].z},
            static_cast<double>(viewport.width()),
            static_cast<double>(viewport.height())};
}

void paintGizmo(QPainter& painter, gizmo::Angles angles, const gizmo::View& view, const std::vector<gizmo::Line>& paths,
                const QString& readout) {
    gizmo::Drawing drawing = gizmo::draw(angles, view);
    drawing.lines.insert(drawing.lines.begin(), paths.begin(), paths.end());
    std::vector<gizmo::Line> lines = gizmo::edgesOf(drawing.lines, view);
    lines.insert(lines.end(), drawing.lines.begin(), drawing.lines.end());
    for (const gizmo::Line& line : lines) {
        const auto code = [&](std::size_t channel) {
            return static_cast<float>(srgbFromLinear(glm::clamp(line.color.at(channel), 0.0, 1.0)));
        };
        const QColor color = QColor::fromRgbF(code(0), code(1), code(2),
                                              static_cast<float>(line.color[3] * glm::min(2 * line.width, 1.0)));
        painter.setPen(QPen(color, glm::max(line.width, 1.01), Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(line.from[0], line.from[1]), QPointF(line.to[0], line.to[1]));
    }
    drawBadge(painter, {drawing.readout[0], drawing.readout[1]}, readout, {0, 0, view.width, view.height});
}

}  // namespace airlight::editor
