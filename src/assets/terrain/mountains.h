// Mountains from a seed: land that rises unevenly, and is worn down by its own rivers.
#pragma once

#include "assets/terrain/height_grid.h"

namespace airlight {

/// Heights run from 0 to 1.
HeightGrid growMountains(int seed);

}  // namespace airlight
