// Cartoon outlines are often a single-sided, inside-out skin just outside the model. Left alone, it blocks the sun.
#pragma once

#include "assets/model.h"

namespace airlight {

/// Turns `shadows` off for each material that forms such a skin.
void exemptOutlineShells(ModelAsset& model);

}  // namespace airlight
