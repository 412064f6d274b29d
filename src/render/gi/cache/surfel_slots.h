// Which hits share a surfel: those in one part of a cell, on one side of its walls, that face one way.
#pragma once

#include "render/gi/cache/lattice.h"

namespace airlight::gi {

class SurfelSlots {
public:
    SurfelSlots(const CellTree& tree, const Lattice& lattice);

    /// The sky's come first, in the order of its surfels.
    std::uint32_t slotOf(const Hit& hit) const;

    std::uint32_t count() const { return firstOfLeaf_.back(); }

    /// The cube of the hits that share a slot with this one. Outside the tree, the hit's own point.
    Bounds cubeOf(const Hit& hit) const;

private:
    const CellTree& tree_;
    const Lattice& lattice_;
    std::vector<std::uint32_t> firstOfLeaf_;
};

}  // namespace airlight::gi
