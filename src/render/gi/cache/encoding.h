// The tree and its probes, in the layouts of probe_data.h.
#pragma once

#include "render/gi/cache/lattice.h"
#include "render/gi/cache/table.h"

namespace airlight::gi {

Table<glm::uvec4> cellTableOf(const CellTree& tree, const Lattice& lattice);

/// Each basis function of harmonics.glsl, over its mean square.
std::array<float, shared::harmonicCount> projectionOf(glm::vec3 direction);

}  // namespace airlight::gi
