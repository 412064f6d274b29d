// `render --gizmo`.
#pragma once

#include <airlight/picture.h>

#include "scene_options.h"

namespace airlight::cli {

/// Draws the sun gizmo and its readout on the display layer.
void drawGizmo(Picture& picture, const PreparedScene& prepared);

}  // namespace airlight::cli
