// Rays from the fog that the camera sees to the web's sites. A phase function can be far sharper than a probe's
// harmonics, and these measure what that costs.
#pragma once

#include "render/indirect/web/web.h"

namespace airlight::web {

/// A grid over the picture, with shared::fogPoints in each cell.
struct FogRays {
    glm::ivec2 cells;
    std::vector<glm::vec4> points;
    std::vector<std::array<Link, 2>> links;  ///< Two layers each.
};

FogRays traceFog(const Space& space, const SiteMap& map, const Emitters& emitters, const Frame& frame);

}  // namespace airlight::web
