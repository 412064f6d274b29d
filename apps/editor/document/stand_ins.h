// What applies in place of a key that is not set.
#pragma once

#include "document/document.h"

namespace airlight::editor {

/// For a key of the selection. Unset where no one value applies.
Value standInFor(const Document& document, std::string_view key);

}  // namespace airlight::editor
