// Rays from the surfaces that the camera sees to the web's sites. They find what probes are too far apart to hold, and
// too blurred to reflect.
#pragma once

#include "render/indirect/blocks.h"
#include "render/indirect/web/web.h"

namespace airlight::web {

/// One pixel of each block, in the layers that probe_data.h names.
struct PixelRays {
    std::vector<std::array<Link, 2>> links;
    std::vector<glm::vec4> findings;
};

/// Every 4x4 blocks share one even set of directions among them, which each later lighting carries on.
PixelRays tracePixels(const Space& space, const SiteMap& map, const Emitters& emitters, const Frame& frame,
                      const Blocks& blocks);

}  // namespace airlight::web
