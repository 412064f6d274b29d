// Boxes in space through which bright rays pass: windows, sunlit patches, the wall beside a bulb. Aiming at a box is
// right from anywhere, so all of a scene's paths help to find it (after Rath and others 2023).
#pragma once

#include <array>

#include "reference/focal_points.h"

namespace airlight::reference {

class Foci {
public:
    static constexpr std::size_t most = 48;

    /// A number for each box. Those past the last box are 0.
    using Values = std::array<float, most>;

    Foci() = default;
    explicit Foci(std::span<const BrightRay> rays);

    bool empty() const { return boxes_.empty(); }

    /// A guess at each box's share of the light at a point, as if nothing lay between.
    Values sharesAt(Vec3 from) const;

    /// Picks a box by its share, and aims at a point in it. The shares sum to 1.
    Vec3 sample(const Values& shares, Vec3 from, Vec3 u) const;
    double densityToward(const Values& shares, Vec3 from, Vec3 direction) const;

    /// Of aiming at each box alone.
    Values densitiesToward(glm::vec3 from, glm::vec3 direction) const;

private:
    std::vector<Bounds> boxes_;
    std::array<Values, 3> low_{}, high_{};  ///< The same again, for vector instructions.
    Values perVolume_{}, light_{};
};

}  // namespace airlight::reference
