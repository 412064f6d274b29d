// How long each pass of the latest frame took on the device.
#pragma once

#include <QPainter>

#include "viewport/render_loop.h"

namespace airlight::editor {

void paintPassTimes(QPainter& painter, const ViewFrame& frame);

}  // namespace airlight::editor
