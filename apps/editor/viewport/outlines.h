// Things that have no surface of their own: lamps, their cones and ranges, fog planes and volumes.
#pragma once

#include "document/document.h"
#include "viewport/projector.h"

namespace airlight::editor {

/// The scene's lights and its models', unless they are hidden.
std::vector<LoadedScene::Lamp> placedLights(const Document& document);
std::optional<Light> selectedLight(const Document& document);
std::optional<Light> lightOf(const Document& document, const Selection& selection);

/// Planes are drawn as a square about `focus`.
void drawOutlines(QPainter& painter, const Projector& projector, const Document& document, Vec3 focus);

/// The lamp, volume, shape or model under a pixel. A second click on a model goes on to its node.
Selection selectionAt(const Projector& projector, const Document& document, QPointF pixel);

}  // namespace airlight::editor
