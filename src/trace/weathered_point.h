// What is laid on a surface from above: the textures of ground and terrain, the ground's mottling, and wetness.
#pragma once

#include "trace/surface_point.h"

namespace airlight {

/// With one repeat to a metre of X and Z, times `texture_scale`.
void projectTextures(SurfacePoint& point);

void mottle(SurfacePoint& point, double strength);

void wet(SurfacePoint& point);

}  // namespace airlight
