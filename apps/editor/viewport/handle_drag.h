// Handles on screen: drawing them, hitting them, and turning pointer travel into an amount.
#pragma once

#include "viewport/handles.h"
#include "viewport/projector.h"

namespace airlight::editor {

void drawHandle(QPainter& painter, const Projector& projector, const Handle& handle, bool active);

/// The nearest handle within reach, or null.
const Handle* handleAt(const Projector& projector, const std::vector<Handle>& handles, QPointF pixel);

double dragAmount(const Projector& projector, const Handle& handle, QPointF from, QPointF to, bool snap);

/// For a handle that slides.
Vec3 slideAmount(const Projector& projector, const Handle& handle, QPointF from, QPointF to, bool snap);

}  // namespace airlight::editor
