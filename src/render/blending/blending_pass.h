// Blended surfaces, peeled off from front to back. That sorts them pixel by pixel, and each layer is lit and fogged
// by the code that serves opaque ones.
#pragma once

#include "render/geometry/gbuffer_pass.h"
#include "render/shading/shading_pass.h"

namespace airlight {

class BlendingPass {
public:
    /// What shading and veil.glsl need, without a G-buffer. No pass gets all three, as lavapipe stops at 32 samplers.
    struct Inputs {
        gpu::Bindings light, indirect, fog;
    };

    void record(const Frame& frame, const Rasteriser& rasteriser, const ShadingPass& shading, const Inputs& inputs,
                const gpu::Binding& opaqueDistances, std::size_t mostLayers);

    /// For film.glsl.
    gpu::Binding binding() const { return gpu::sampled(shared::filmSlot, film_, gpu::unfiltered); }

private:
    int layersToPeel(const Frame& frame) const;
    void clearTiles(const Frame& frame, Peel peel);

    GbufferPass gbuffer_;
    gpu::Image light_, passing_, film_;
    gpu::Buffer tiles_, tileCounts_;
    int peeled_ = 0;
};

}  // namespace airlight
