// Finds the surfel that stands for a ray's hit.
#pragma once

#include "render/gi/cache/surfel_finder.h"
#include "render/gi/cache/surfel_slots.h"

namespace airlight::gi {

struct SurfelMap {
    SurfelMap(const TracedScene& scene, const Region& region, int cells, double finestAngle)
        : tree(scene, region, cells, finestAngle),
          lattice(scene, tree),
          slots(tree, lattice),
          finder(2 * slots.count()) {}
    SurfelMap(const SurfelMap&) = delete;
    SurfelMap& operator=(const SurfelMap&) = delete;

    /// Black if no ray of the cache stopped there.
    std::uint32_t surfelNear(const Hit& hit, Rng& rng) const {
        return finder.surfelOf(slots.slotOf(hit), static_cast<std::uint32_t>(rng.uniform() * 0x1p32));
    }

    CellTree tree;
    Lattice lattice;
    SurfelSlots slots;
    SurfelFinder finder;  ///< It has each slot twice: the second is for hits that cannot see the surfels of the first.
};

}  // namespace airlight::gi
