// Blended surfaces, peeled off from front to back. That sorts them pixel by pixel, and each layer is lit and fogged
// by the code that serves opaque ones.
#pragma once

#include <functional>

#include "render/geometry/gbuffer_pass.h"
#include "render/shading/shading_pass.h"

namespace airlight {

struct Transparency {
    gpu::Args args;  ///< For transparent_layers.glsl.
    gpu::BufferId tileCounts{};
    int peeled = 0;

    /// How many layers are enough for the picture's later samples, once this one has run.
    std::size_t layersNeeded() const;
};

/// `inputs` are all that shading and apply_media.glsl need, with the opaque G-buffer. No ray meets more than
/// `mostLayers`. Past `peeled` of them, or the quality's number, the last layer stands for all the rest.
/// `reflect` traces what the nearest layer mirrors, from its G-buffer.
Transparency addTransparency(const PassContext& context, const GpuScene& scene, const FogMedium& medium,
                             const gpu::Args& inputs, std::size_t mostLayers, std::size_t peeled,
                             const std::function<gpu::Args(const gpu::Args&)>& reflect);

}  // namespace airlight
