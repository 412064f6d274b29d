// The scene's place and time, for the controls that move them.
#pragma once

#include <airlight/daylight.h>

#include "document/document.h"

namespace airlight::editor {

/// Unset unless the scene has a place and a zone. Without a time it stands at today's noon.
std::optional<LocalTime> clockOf(const Document& document);

}  // namespace airlight::editor
