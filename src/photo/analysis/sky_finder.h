// Tells the sky from other holes in a depth map.
#pragma once

#include <airlight/diagnostic.h>

#include "photo/analysis/color_guide.h"
#include "photo/analysis/inverse_depth.h"

namespace airlight {

/// Marks the unknown pixels that are surely sky. They stop short of silhouettes, which filling then finds.
/// `horizonRow` is where a level camera has its horizon. It warns of a region that could be either sky or a wall.
void seedSky(const ColorGuide& guide, double horizonRow, InverseDepthMap& map, Warnings& warnings);

}  // namespace airlight
