// Drags the sun in the real window, and measures what the user would see.
#pragma once

#include "console.h"
#include "main_window.h"

namespace airlight::editor {

/// Starts with the first picture. It reports, and ends the application, once the editor has come to rest again.
void benchmarkDrag(MainWindow& window, const cli::Console& console);

}  // namespace airlight::editor
