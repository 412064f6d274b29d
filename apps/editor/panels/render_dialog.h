// Asks what to render and where, and puts that in the queue.
#pragma once

#include "panels/render_queue.h"

namespace airlight::editor {

Result<void> renderToFile(const Job& job, RenderQueue& queue, QWidget& window);

/// Every look from every shot, into a folder.
Result<void> renderAllTakes(const Job& job, RenderQueue& queue, QWidget& window);

Result<void> renderAnimation(const Job& job, const QString& frames, RenderQueue& queue, QWidget& window);

}  // namespace airlight::editor
