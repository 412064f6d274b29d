// Gives each slot in which rays hit its surfels, which are the hits of some of those rays. A busy slot gets more, or
// the chance of where its one surfel lay would show in all the light.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace airlight::gi {

class SurfelFinder {
public:
    explicit SurfelFinder(std::uint32_t slots);

    /// Turns each ray's slot into a surfel. Returns the ray that stands for each new surfel.
    std::vector<std::uint32_t> settle(std::span<std::uint32_t> rays, int raysPerSurfel);

    /// Any `choice` picks one of the slot's surfels. Black if it has none.
    std::uint32_t surfelOf(std::uint32_t slot, std::uint32_t choice) const;

    /// The slot's next surfel, or after its last the first.
    std::uint32_t after(std::uint32_t slot, std::uint32_t surfel) const {
        return surfelOf(slot, surfel - slots_[slot].first + 1);
    }

private:
    struct Surfels {
        std::uint32_t first = 0, count = 0;
        std::uint32_t rays = 0;  ///< Only within settle().
    };

    std::vector<Surfels> slots_;
    std::uint32_t next_;
};

}  // namespace airlight::gi
