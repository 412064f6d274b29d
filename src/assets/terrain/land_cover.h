// The colours of terrain that has no material or image. render/geometry/terrain.frag gives the same on the device.
#pragma once

#include "core/math.h"

namespace airlight {

/// `point` is from the terrain's north-west corner at sea level, and `steepness` is rise over run.
Vec3 landCoverAt(Vec3 point, double steepness);

}  // namespace airlight
