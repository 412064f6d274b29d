// The probes at the corners of a tree's cells, and how much of each cell each of them sees.
#pragma once

#include <array>

#include "render/gi/cache/cell_tree.h"

namespace airlight::gi {

struct Probe {
    glm::ivec3 at;
    int depth = 0;  ///< Of its smallest cell.
    bool buried = false;
    bool onRim = false;  ///< Of the tree, where the light of the open takes over.

    /// Those in sight before and after it on each axis, or -1.
    std::array<glm::ivec2, 3> neighbours{glm::ivec2(-1), glm::ivec2(-1), glm::ivec2(-1)};

    /// If it lies on the side of a larger cell: the corners of that cell which see it, with their shares.
    std::vector<std::pair<int, double>> parents;

    bool hasLight() const { return !buried && !onRim; }
    bool gathers() const { return hasLight() && parents.empty(); }
};

/// A probe sees the part of a cell that is in front of all three planes. They measure from its middle, in cells.
struct Corner {
    int probe = 0;
    std::array<glm::vec4, 3> planes{glm::vec4(0, 0, 0, 1), glm::vec4(0, 0, 0, 1), glm::vec4(0, 0, 0, 1)};
    int room = 0;  ///< Corners that see each other share one.

    float clearanceAt(glm::vec3 within) const;
};

struct Leaf {
    std::array<Corner, 8> corners;
    int rooms = 0;

    /// Where there are several, one more takes the nooks that no corner sees.
    int roomAt(Vec3 within) const;
};

struct Lattice {
    Lattice(const TracedScene& scene, const CellTree& tree);

    std::vector<Probe> probes;  ///< Those that gather come first.
    std::vector<Leaf> leaves;
};

}  // namespace airlight::gi
