// An array of shadow maps: the depth of opaque surfaces and, at half that size, the tint of blended ones.
#pragma once

#include "render/geometry/rasteriser.h"

namespace airlight {

class ShadowMaps {
public:
    /// Returns whether what was drawn is lost.
    bool ensure(const Frame& frame, int side, int layers);

    void draw(const Frame& frame, const Rasteriser& rasteriser, RasterView view, int layer, bool withTerrain) const;

    const gpu::Image& depths() const { return depths_; }

    gpu::Bindings bindings(int comparingSlot, int depthSlot, int tintSlot) const {
        return {gpu::sampled(comparingSlot, depths_, {.compare = true}),
                gpu::sampled(depthSlot, depths_, gpu::unfiltered), gpu::sampled(tintSlot, tints_)};
    }

private:
    gpu::Image depths_, tints_;
};

}  // namespace airlight
