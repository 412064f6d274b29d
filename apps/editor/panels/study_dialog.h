// Asks what to study, saves it, and shows it.
#pragma once

#include <QWidget>

#include "document/document.h"

namespace airlight::editor {

/// Returns what to tell the user. `stem` is a file's suggested name, without an extension.
Result<QString> runStudy(const Document& document, const std::filesystem::path& stem, QWidget& window);

}  // namespace airlight::editor
