// From a depth map as it was stored to one that is complete, and fits the photograph.
#pragma once

#include <utility>

#include "photo/analysis/depth_units.h"
#include "photo/analysis/hole_filler.h"
#include "photo/analysis/lens.h"

namespace airlight {

/// A photograph's guide, which is converted only if it is asked for.
class LazyGuide {
public:
    void reset(const PixelView& photo, bool linear) {
        sampler_.emplace(photo, linear);
        converted_ = false;
    }

    const GuideSampler& sampler() const { return *sampler_; }

    const ColorGuide& whole() {
        if (!std::exchange(converted_, true)) guide_.assign(*sampler_);
        return guide_;
    }

private:
    std::optional<GuideSampler> sampler_;
    ColorGuide guide_;
    bool converted_ = false;
};

struct DepthSummary {
    DepthUnits units;
    double unknownShare = 0;
    bool edgesMoved = false;  ///< Measured values were changed, to follow the colours.
};

/// Keeps its memory from one map to the next.
class DepthRepair {
public:
    DepthSummary run(const Photo& photo, const DepthHints& hints, const PhotoFogOptions& options, const Lens& lens,
                     LazyGuide& guide, Warnings& warnings);

    const InverseDepthMap& map() const { return map_; }

private:
    /// Returns how many of the photograph's pixels one of the map's spanned.
    double fitTo(Size size);
    void fillHoles(const PixelView& skyMask, const ColorGuide& guide);

    InverseDepthMap map_, scratch_;
    HoleFiller filler_;
    std::vector<std::uint8_t> measured_;
};

}  // namespace airlight
