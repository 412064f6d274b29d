// What each pixel sees: a G-buffer texel, and the distance along its ray.
#pragma once

#include "render/geometry/rasteriser.h"

namespace airlight {

/// Distances from the camera; along the axis if it is orthographic.
struct VisibleRange {
    double nearest = infinity, farthest = 0;
};

class GbufferPass {
public:
    /// Returns where the visible meshes lie.
    VisibleRange record(const Frame& frame, const Rasteriser& rasteriser);

    gpu::Binding distances() const { return gpu::sampled(shared::distanceSlot, distances_, gpu::unfiltered); }
    gpu::Binding texels() const { return gpu::sampled(shared::gbufferSlot, gbuffer_, gpu::unfiltered); }

private:
    gpu::Image depth_, gbuffer_, cubeFaces_, distances_;
};

}  // namespace airlight
