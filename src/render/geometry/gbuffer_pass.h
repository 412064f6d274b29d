// What each pixel sees: a G-buffer texel, an instance id, and the distance along its ray.
#pragma once

#include "render/geometry/gpu_scene.h"

namespace airlight {

/// Distances from the camera; along the axis if it is orthographic.
struct VisibleRange {
    double nearest = infinity, farthest = 0;
};

struct Visible {
    VisibleRange range;
    std::size_t mostBlendedLayers = 0;  ///< No ray meets more.
};

/// Of the whole picture, even for a tile.
Visible visibleIn(const FrameParams& params, const FlatScene& flatScene);

struct GBuffer {
    gpu::ImageId texels, instanceIds, distances;
    gpu::ImageId depth;  ///< As it was drawn.

    gpu::Args args() const {
        return {gpu::texels(shared::gbufferSlot, texels), gpu::texels(shared::distanceSlot, distances),
                gpu::texels(shared::instanceIdsSlot, instanceIds)};
    }
};

/// One layer of the blended surfaces, counted from the front.
struct Peel {
    int layer = 0;
    bool stochastic = false;
    gpu::ImageId depthBefore{};
};

/// Draws the opaque surfaces, or the blended ones that lie next behind those of the layer before.
GBuffer addGBuffer(const PassContext& context, const GpuScene& scene, const std::optional<Peel>& peel = {});

/// For layer_texel.glsl: the maps of the nearest surface that has any.
gpu::Arg addLayerTexels(const PassContext& context, const GpuScene& scene);

}  // namespace airlight
