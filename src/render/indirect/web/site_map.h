// Finds the site that stands for a ray's stop.
#pragma once

#include "render/indirect/web/site_finder.h"
#include "render/indirect/web/site_slots.h"

namespace airlight::web {

struct SiteMap {
    SiteMap(const Space& space, const Region& region, int cells, double finestAngle)
        : tree(space, region, cells, finestAngle), lattice(space, tree), slots(tree, lattice), finder(slots.count()) {}
    SiteMap(const SiteMap&) = delete;
    SiteMap& operator=(const SiteMap&) = delete;

    /// Black if no ray of the web stopped there.
    std::uint32_t siteNear(const Stop& stop, Dice& dice) const {
        return finder.siteOf(slots.slotOf(stop), static_cast<std::uint32_t>(dice.roll() * 0x1p32));
    }

    CellTree tree;
    Lattice lattice;
    SiteSlots slots;
    SiteFinder finder;
};

}  // namespace airlight::web
