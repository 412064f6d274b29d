// Which stops share a site: those in one part of a cell, on one side of its walls, that face one way.
#pragma once

#include "render/indirect/web/lattice.h"

namespace airlight::web {

class SiteSlots {
public:
    SiteSlots(const CellTree& tree, const Lattice& lattice);

    /// The sky's come first, in the order of its sites.
    std::uint32_t slotOf(const Stop& stop) const;

    std::uint32_t count() const { return firstOfLeaf_.back(); }

    /// The cube of the stops that share a slot with this one. Outside the tree, the stop's own point.
    Bounds cubeOf(const Stop& stop) const;

private:
    const CellTree& tree_;
    const Lattice& lattice_;
    std::vector<std::uint32_t> firstOfLeaf_;
};

}  // namespace airlight::web
