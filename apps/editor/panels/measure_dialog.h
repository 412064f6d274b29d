// Asks what to measure, and puts its sheet in the queue.
#pragma once

#include "panels/render_queue.h"

namespace airlight::editor {

/// `plane` is the height to offer.
Result<void> measureToFile(const Job& job, std::optional<double> plane, RenderQueue& queue, QWidget& window);

}  // namespace airlight::editor
