// Moves the edges of a depth map onto those of the colour picture.
#pragma once

#include <span>

#include "photo/analysis/color_guide.h"
#include "photo/analysis/inverse_depth.h"

namespace airlight {

/// How many pixels a sensor's or a network's edges are usually off by, in a picture of this size.
int edgeReachOf(Size size);

/// Looks along a few rows and columns, and is true if the depth's steps are often blurred or beside the colour's.
bool edgesMissColor(const GuideSampler& guide, const InverseDepthMap& map);

/// Forgets the samples at the rim of each hole, where a sensor smears a surface over what is behind it. A surface
/// too thin to be filled from within keeps them.
void forgetRims(int reach, InverseDepthMap& map, InverseDepthMap& scratch);

/// Within `reach` of a step, takes the median of the neighbours of like colour. Pixels that are `fixed` stay; an empty
/// span fixes none. The map must be complete.
void snapEdges(const ColorGuide& guide, int reach, std::span<const std::uint8_t> fixed, InverseDepthMap& map,
               InverseDepthMap& scratch);

/// Gives a silhouette's mixed pixels to the far side. On the near side, their share of the background would come
/// through the fog as a bright or coloured fringe.
void trimFringes(const ColorGuide& guide, InverseDepthMap& map, InverseDepthMap& scratch);

}  // namespace airlight
