// Links that skip bounces, made by following a site's links at random.
#pragma once

#include "render/indirect/web/web.h"

namespace airlight::web {

/// Doubles the bounces that the last links skip, until next to no light is left to carry.
void addSkippingLinks(LinkTable& links, const std::vector<Matter>& sites);

}  // namespace airlight::web
