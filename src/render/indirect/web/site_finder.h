// Picks one of the rays that stop in each slot, the same one on any number of threads. Its stop is the slot's site.
#pragma once

#include <atomic>
#include <vector>

namespace airlight::web {

class SiteFinder {
public:
    explicit SiteFinder(std::uint32_t slots);

    /// Any thread may call it.
    void offer(std::uint32_t slot, std::uint32_t ray);

    /// Numbers a site for each slot that was offered its first rays, and returns the rays that won them.
    std::vector<std::uint32_t> settle();

    /// Black past the most that a link can name.
    std::uint32_t siteOf(std::uint32_t slot) const;

private:
    std::vector<std::atomic<std::uint32_t>> bids_;
    std::vector<std::uint32_t> sites_;
    std::uint32_t next_;
};

}  // namespace airlight::web
