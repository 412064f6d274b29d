// What each pixel sees: a G-buffer texel, and the distance along its ray.
#pragma once

#include "render/geometry/rasteriser.h"

namespace airlight {

/// Distances from the camera; along the axis if it is orthographic.
struct VisibleRange {
    double nearest = infinity, farthest = 0;
};

struct Visible {
    VisibleRange range;
    std::size_t mostBlendedLayers = 0;  ///< No ray meets more.
};

/// One layer of the blended surfaces, counted from the front.
struct Peel {
    int layer = 0;
    bool stochastic = false;
};

class GbufferPass {
public:
    /// Draws the opaque surfaces, or the blended ones that lie next behind those that it drew last.
    Visible record(const Frame& frame, const Rasteriser& rasteriser, std::optional<Peel> peel = {});

    const gpu::Image& distanceImage() const { return distances_; }
    gpu::Binding distances() const { return gpu::sampled(shared::distanceSlot, distances_, gpu::unfiltered); }
    gpu::Binding texels() const { return gpu::sampled(shared::gbufferSlot, gbuffer_, gpu::unfiltered); }

private:
    void allocate(gpu::Recorder& recorder, Size picture, std::optional<Size> cube, bool peeling);

    gpu::Image depth_, depthBefore_, gbuffer_, cubeFaces_, distances_;
};

}  // namespace airlight
