// A view of the selection alone, which leaves the document as it is.
#pragma once

#include "document/document.h"

namespace airlight::editor {

/// If lights or groups are among them, only those shine. If models or shapes are, only those show.
Scene soloed(Scene scene, const std::vector<Selection>& chosen, const LoadedScene& loaded);

}  // namespace airlight::editor
