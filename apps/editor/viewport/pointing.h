// The tools that act on the surface under the pointer.
#pragma once

#include "document/lamp_shelf.h"
#include "viewport/handles.h"
#include "viewport/projector.h"

namespace airlight::editor {

/// What to do with a tool, for the status bar.
QString hintFor(Tool tool);

/// A click of one of the tools from PlaceLamp to Meter.
void pointWith(Tool tool, Fitting fitting, Document& document, const Projector& projector, QPointF pixel);

/// Slides the clouds of `before`, so that the cloud or the shadow under `from` comes under `to`.
Scene withCloudsDragged(Scene before, const Document& document, const Projector& projector, QPointF from, QPointF to);

}  // namespace airlight::editor
