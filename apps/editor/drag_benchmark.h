// Drags the sun, a lamp or an object in the real window, and measures what the user would see.
#pragma once

#include "console.h"
#include "main_window.h"

namespace airlight::editor {

/// Starts with the first picture. It reports, and ends the application, once the editor has come to rest again.
/// `moved` is as in "light.0", or empty for the sun.
void benchmarkDrag(MainWindow& window, const cli::Console& console, const std::string& moved);

}  // namespace airlight::editor
