// Exports the lighting to a folder, with an engine's settings, and lists what was not carried over.
#pragma once

#include <airlight/device.h>

#include <QWidget>

#include "document/document.h"

namespace airlight::editor {

/// Returns what to tell the user.
Result<QString> runExport(const Document& document, const DeviceOptions& device, const std::filesystem::path& near,
                          QWidget& window);

}  // namespace airlight::editor
