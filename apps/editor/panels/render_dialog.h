// Rendering the scene's camera to a picture, or its animation to a sequence.
#pragma once

#include <airlight/device.h>

#include <QWidget>

#include "document/document.h"

namespace airlight::editor {

/// Each returns what to tell the user. `stem` is a file's suggested name, without an extension.
Result<QString> renderToFile(const Document& document, const DeviceOptions& device, const std::filesystem::path& stem,
                             QWidget& window);
Result<QString> renderAnimation(const Document& document, const DeviceOptions& device,
                                const std::filesystem::path& stem, const QString& frames, QWidget& window);

}  // namespace airlight::editor
