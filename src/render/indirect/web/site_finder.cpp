#include "render/indirect/web/site_finder.h"

#include "render/indirect/probe_data.h"

namespace airlight::web {
namespace {

// Multiplying by the first shuffles the rays' numbers, and the second undoes that.
constexpr std::uint32_t shuffle = 0x9e3779b1U, unshuffle = 0x0e8b2f51U;
static_assert(shuffle * unshuffle == 1);

}  // namespace

SiteFinder::SiteFinder(std::uint32_t slots) : bids_(slots), sites_(slots), next_(shared::blackSite + 1) {}

void SiteFinder::offer(std::uint32_t slot, std::uint32_t ray) {
    if (slot <= shared::blackSite || sites_[slot] != 0) return;
    const std::uint32_t bid = (ray + 1) * shuffle;
    for (std::uint32_t best = bids_[slot]; best < bid && !bids_[slot].compare_exchange_weak(best, bid);) {}
}

std::vector<std::uint32_t> SiteFinder::settle() {
    std::vector<std::uint32_t> winners;
    for (std::size_t slot = 0; slot < bids_.size() && next_ < (1U << shared::indexBits); ++slot) {
        if (bids_[slot] == 0 || sites_[slot] != 0) continue;
        sites_[slot] = next_++;
        winners.push_back((bids_[slot] * unshuffle) - 1);
    }
    return winners;
}

std::uint32_t SiteFinder::siteOf(std::uint32_t slot) const {
    return sites_[slot] != 0 ? sites_[slot] : std::min<std::uint32_t>(slot, shared::blackSite);
}

}  // namespace airlight::web
