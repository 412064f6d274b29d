// Gives each slot in which rays stop its sites, which are the stops of some of those rays. A busy slot gets more, or
// the chance of where its one site lay would show in all the light.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace airlight::web {

class SiteFinder {
public:
    explicit SiteFinder(std::uint32_t slots);

    /// Turns each ray's slot into a site. Returns the ray that stands for each new site.
    std::vector<std::uint32_t> settle(std::span<std::uint32_t> rays, int raysPerSite);

    /// Any `choice` picks one of the slot's sites. Black if it has none.
    std::uint32_t siteOf(std::uint32_t slot, std::uint32_t choice) const;

private:
    struct Sites {
        std::uint32_t first = 0, count = 0;
    };

    std::vector<Sites> slots_;
    std::uint32_t next_;
};

}  // namespace airlight::web
