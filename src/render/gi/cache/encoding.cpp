#include "render/gi/cache/encoding.h"

#include <glm/gtc/packing.hpp>

namespace airlight::gi {

Table<glm::uvec4> cellTableOf(const CellTree& tree, const Lattice& lattice) {
    Table<glm::uvec4> table(tree.cells.size() + (8 * tree.leaves.size()), 1);
    for (std::size_t i = 0; i < tree.cells.size(); ++i) {
        const CellTree::Cell& cell = tree.cells[i];
        const std::size_t corners = tree.cells.size() + (8 * cell.leaf);
        table.at(i) = {cell.firstChild, corners, 0, 0};
        for (int n = 0; n < 8 && cell.firstChild == 0; ++n) {
            const auto& [index, planes, room] = lattice.leaves[cell.leaf].corners.at(n);
            const Probe& probe = lattice.probes[index];
            const int flags = (probe.buried ? shared::buriedFlag : 0) | (probe.onRim ? shared::rimFlag : 0);
            table.at(corners + n) = {index | flags | (probe.depth << shared::depthShift), glm::packSnorm4x8(planes[0]),
                                     glm::packSnorm4x8(planes[1]), glm::packSnorm4x8(planes[2])};
        }
    }
    return table;
}

std::array<float, shared::harmonicCount> projectionOf(glm::vec3 direction) {
    const float x = direction.x;
    const float y = direction.y;
    const float z = direction.z;
    return {1,
            3 * x,
            3 * y,
            3 * z,
            15 * x * y,
            15 * y * z,
            15 * x * z,
            1.25F * ((3 * y * y) - 1),
            3.75F * ((x * x) - (z * z))};
}

}  // namespace airlight::gi
