// Rays from the fog that the camera sees to the cache's surfels. A phase function can be far sharper than a probe's
// harmonics, and these measure what that costs. cacheChecksItsFog() says when.
#pragma once

#include "render/context/pass_context.h"
#include "render/gi/cache/radiance_cache.h"

namespace airlight::gi {

/// A grid over the picture, with shared::fogPoints in each cell.
struct FogRays {
    glm::ivec2 cells;
    std::vector<glm::vec4> points;
    std::vector<std::array<Link, 2>> links;  ///< Two layers each.
};

FogRays traceFog(const TracedScene& scene, const SurfelMap& map, const Emitters& emitters, const PassContext& context);

}  // namespace airlight::gi
