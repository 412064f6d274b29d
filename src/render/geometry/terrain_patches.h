// Cuts a height field into patches, and measures how much each needs dividing.
#pragma once

#include "assets/terrain/height_grid.h"

namespace airlight {

struct TerrainPatch {
    glm::vec2 place;      ///< In patches. Those of the skirt lie one outside.
    glm::vec4 roughness;  ///< At each corner: divided n times, the patches there are off by no more than this over n.
    float low, high;
};

glm::ivec2 patchCountOf(const HeightGrid& heights);

std::vector<TerrainPatch> patchesOf(const HeightGrid& heights);

}  // namespace airlight
