// Exports the lighting to a folder, with an engine's settings, and lists what was not carried over.
#pragma once

#include "panels/long_work.h"

namespace airlight::editor {

/// Returns what to tell the user.
Result<QString> runExport(const Job& job, QWidget& window);

}  // namespace airlight::editor
