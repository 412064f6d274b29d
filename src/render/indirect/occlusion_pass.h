// Ambient occlusion from the G-buffer.
#pragma once

#include "render/medium/setting.h"

namespace airlight {

class OcclusionPass {
public:
    void record(const Frame& frame, const gpu::Bindings& gbuffer);

    /// For occlusion.glsl.
    gpu::Binding binding() const { return gpu::sampled(shared::occlusionSlot, blurred_, gpu::unfiltered); }

private:
    gpu::Image slices_, blurred_;
};

}  // namespace airlight
