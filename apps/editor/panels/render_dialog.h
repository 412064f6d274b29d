// Rendering the scene's own camera to a file.
#pragma once

#include <airlight/device.h>

#include <QWidget>

#include "document/document.h"

namespace airlight::editor {

/// Asks where, and shows progress until it is done or cancelled. An EXR gets all layers. Returns what to tell the user.
Result<QString> renderToFile(const Document& document, const DeviceOptions& device,
                             const std::filesystem::path& suggestion, QWidget& window);

}  // namespace airlight::editor
