// Links that skip bounces, made by following a surfel's links at random.
#pragma once

#include "render/gi/cache/radiance_cache.h"

namespace airlight::gi {

/// Doubles the bounces that the last links skip, until next to no light is left to carry.
void addDoubledLinks(LinkTable& links, const std::vector<MediumSample>& surfels);

}  // namespace airlight::gi
