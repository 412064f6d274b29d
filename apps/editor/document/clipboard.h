// Copying and pasting, as the text of a scene file, so that it also works between windows and with a text editor.
#pragma once

#include "document/document.h"

namespace airlight::editor {

/// False if there was nothing to copy.
bool copySelection(Document& document);
void paste(Document& document);

}  // namespace airlight::editor
