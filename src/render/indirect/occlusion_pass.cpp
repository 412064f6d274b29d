#include "render/indirect/occlusion_pass.h"

#include "shaders/occlusion_blur_comp.h"
#include "shaders/occlusion_comp.h"

namespace airlight {

void OcclusionPass::record(const Frame& frame, const gpu::Bindings& gbuffer) {
    using namespace gpu;
    frame.recorder.label("occlusion");
    const ImageSpec half{(frame.setting.size.width + 1) / 2, (frame.setting.size.height + 1) / 2};
    frame.recorder.ensure(slices_, half);
    frame.recorder.ensure(blurred_, half);
    frame.compute(shaders::occlusion_comp, gbuffer + Bindings{target(0, slices_)}, threadsFor(slices_));
    frame.compute(shaders::occlusion_blur_comp,
                  gbuffer + Bindings{sampled(shared::occlusionSlot, slices_, unfiltered), target(0, blurred_)},
                  threadsFor(blurred_));
}

}  // namespace airlight
