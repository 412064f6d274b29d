#include "render/gi/cache/surfel_finder.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "render/gi/cache/sampling.h"
#include "render/gi/probe_data.h"

namespace airlight::gi {

SurfelFinder::SurfelFinder(std::uint32_t slots) : slots_(slots), next_(shared::blackSurfel + 1) {
    for (std::uint32_t sky = 0; sky < next_; ++sky) slots_[sky] = {sky, 1};
}

std::vector<std::uint32_t> SurfelFinder::settle(std::span<std::uint32_t> rays, int raysPerSurfel) {
    std::vector<std::uint32_t> reached;
    for (const std::uint32_t slot : rays) {
        if (slots_[slot].rays++ == 0 && slots_[slot].count == 0) reached.push_back(slot);
    }
    tbb::parallel_sort(reached);
    const std::uint32_t firstNew = next_;
    for (const std::uint32_t slot : reached) {
        Surfels& own = slots_[slot];
        own.count = std::min(1 + ((own.rays - 1) / raysPerSurfel), (1U << shared::indexBits) - next_);
        own.first = std::exchange(next_, next_ + own.count);
    }
    std::vector<std::uint32_t> winners(next_ - firstNew);
    std::vector<double> bids(winners.size(), -1);
    Rng rng(next_);
    for (std::uint32_t ray = 0; ray < rays.size(); ++ray) {
        const std::uint32_t surfel = rays[ray] = surfelOf(rays[ray], --slots_[rays[ray]].rays);
        if (surfel < firstNew) continue;
        const double bid = rng.uniform();
        if (bid > bids[surfel - firstNew])
            std::tie(bids[surfel - firstNew], winners[surfel - firstNew]) = std::pair(bid, ray);
    }
    return winners;
}

std::uint32_t SurfelFinder::surfelOf(std::uint32_t slot, std::uint32_t choice) const {
    const Surfels& own = slots_[slot];
    return own.count == 0 ? shared::blackSurfel : own.first + (choice % own.count);
}

}  // namespace airlight::gi
