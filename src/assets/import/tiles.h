// Turns patches into meshes, whose floats count from an origin of their own so that survey coordinates stay exact.
#pragma once

#include <memory>

#include "assets/import/patch.h"

namespace airlight::imported {

/// Half a millimetre, if the units are metres.
constexpr double tolerance = 5e-4;

struct Tile {
    std::shared_ptr<const Mesh> mesh;
    Vec3 origin{0};
    double rounding = 0;  ///< The farthest that a vertex moved.
};

/// One tile, unless the patch is too wide for floats. It must not be empty.
std::vector<Tile> tilesOf(const Patch& patch, const VertexPool& pool);

}  // namespace airlight::imported
