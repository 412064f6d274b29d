#include "render/indirect/web/site_finder.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "render/indirect/probe_data.h"
#include "render/indirect/web/dice.h"

namespace airlight::web {

SiteFinder::SiteFinder(std::uint32_t slots) : slots_(slots), next_(shared::blackSite + 1) {
    for (std::uint32_t sky = 0; sky < next_; ++sky) slots_[sky] = {sky, 1};
}

std::vector<std::uint32_t> SiteFinder::settle(std::span<std::uint32_t> rays, int raysPerSite) {
    std::vector<std::uint32_t> counts(slots_.size());
    for (const std::uint32_t slot : rays) ++counts[slot];
    const std::uint32_t firstNew = next_;
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        if (counts[slot] == 0 || slots_[slot].count > 0) continue;
        const std::uint32_t count = std::min(1 + ((counts[slot] - 1) / raysPerSite), (1U << shared::indexBits) - next_);
        slots_[slot] = {std::exchange(next_, next_ + count), count};
    }
    std::vector<std::uint32_t> winners(next_ - firstNew);
    std::vector<double> bids(winners.size(), -1);
    Dice dice(next_);
    for (std::uint32_t ray = 0; ray < rays.size(); ++ray) {
        const std::uint32_t site = rays[ray] = siteOf(rays[ray], --counts[rays[ray]]);
        if (site < firstNew) continue;
        const double bid = dice.roll();
        if (bid > bids[site - firstNew])
            std::tie(bids[site - firstNew], winners[site - firstNew]) = std::pair(bid, ray);
    }
    return winners;
}

std::uint32_t SiteFinder::siteOf(std::uint32_t slot, std::uint32_t choice) const {
    const auto [first, count] = slots_[slot];
    return count == 0 ? shared::blackSite : first + (choice % count);
}

}  // namespace airlight::web
