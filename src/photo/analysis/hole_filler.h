// Gives each unknown pixel the depth of the surface that its colour belongs to.
#pragma once

#include "photo/analysis/color_guide.h"
#include "photo/analysis/inverse_depth.h"

namespace airlight {

class HoleFiller {
public:
    /// The map must have a known value. Those that it has are not changed.
    void fill(const ColorGuide& guide, InverseDepthMap& map);

    /// The cheapest way that has been found from a known pixel.
    struct Path {
        float cost;
        float inverseDepth;
        GuideColor origin;
        std::uint8_t steps;  ///< Saturates.
    };

private:
    void sweep(const ColorGuide& guide, int direction);
    void smooth(const ColorGuide& guide, InverseDepthMap& map) const;

    std::vector<Path> paths_;
};

}  // namespace airlight
