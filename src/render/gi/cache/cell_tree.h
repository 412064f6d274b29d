// An octree whose cells are small where bounced light changes fast, and near the focus.
#pragma once

#include "render/gi/cache/region.h"

namespace airlight::gi {

/// Corner n of a cell, and child n.
inline glm::ivec3 octant(int n) { return glm::ivec3(n, n / 2, n / 4) % 2; }

class CellTree {
public:
    /// Cells lie on a lattice of this many steps a side.
    static constexpr int deepest = 18, steps = 1 << deepest;

    struct Cell {
        glm::ivec3 low{0};
        int depth = 0;
        int firstChild = 0;  ///< 0 for a leaf,
        int leaf = 0;        ///< which has this place among them.

        int width() const { return steps >> depth; }
    };

    /// No cell is split that looks narrower than `finestAngle` from the focus.
    CellTree(const TracedScene& scene, const Region& where, int mostLeaves, double finestAngle);

    Vec3 pointAt(Vec3 lattice) const { return region.corner + lattice * (region.side / steps); }
    double metresOf(const Cell& cell) const { return std::ldexp(region.side, -cell.depth); }

    struct Place {
        const Cell* cell;  ///< Null outside the tree.
        Vec3 within;       ///< From 0 to 1.
    };

    Place find(Vec3 point) const;

    Region region;
    std::vector<Cell> cells;
    std::vector<int> leaves;
};

}  // namespace airlight::gi
