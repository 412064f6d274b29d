// Rays from the surfaces that the camera sees to the cache's surfels. They find what probes are too far apart to hold, and
// too blurred to reflect.
#pragma once

#include "render/gi/blocks.h"
#include "render/gi/cache/radiance_cache.h"

namespace airlight::gi {

/// One pixel of each block, in the layers that probe_data.h names.
struct PixelRays {
    std::vector<std::array<Link, 2>> links;
    std::vector<glm::vec4> findings;
};

/// Every 4x4 blocks share one even set of directions among them, which each later lighting carries on.
PixelRays tracePixels(const TracedScene& scene, const SurfelMap& map, const Emitters& emitters, const PassContext& context,
                      const Blocks& blocks);

}  // namespace airlight::gi
