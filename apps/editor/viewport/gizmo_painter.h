// The gizmo's line list, drawn at the screen's own resolution.
#pragma once

#include <airlight/gizmo.h>

#include "viewport/projector.h"

namespace airlight::editor {

gizmo::View gizmoViewOf(const Projector& projector, QSize viewport);

void paintGizmo(QPainter& painter, gizmo::Angles angles, const gizmo::View& view, const std::vector<gizmo::Line>& paths,
                const QString& readout);

}  // namespace airlight::editor
