// The tree and its probes, in the layouts of probe_data.h.
#pragma once

#include "render/indirect/web/lattice.h"
#include "render/indirect/web/table.h"

namespace airlight::web {

Table<glm::uvec4> cellTableOf(const CellTree& tree, const Lattice& lattice);

/// Each basis function of harmonics.glsl, over its mean square.
std::array<float, shared::harmonicCount> projectionOf(glm::vec3 direction);

}  // namespace airlight::web
