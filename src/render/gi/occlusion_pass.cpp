#include "render/gi/occlusion_pass.h"

#include "shaders/occlusion_blur_comp.h"
#include "shaders/occlusion_comp.h"

namespace airlight {

gpu::Arg addAmbientOcclusion(const PassContext& context, const gpu::Args& inputs) {
    using namespace gpu;
    context.graph.label("occlusion");
    const ImageSpec half{(context.params.size.width + 1) / 2, (context.params.size.height + 1) / 2};
    const ImageId slices = context.graph.image("occlusion slices", half);
    const ImageId blurred = context.graph.image("occlusion", half);
    context.compute(shaders::occlusion_comp, inputs + Args{target(0, slices)}, threadsFor(half));
    context.compute(shaders::occlusion_blur_comp,
                    inputs + Args{texels(shared::occlusionSlot, slices), target(0, blurred)}, threadsFor(half));
    return texels(shared::occlusionSlot, blurred);
}

}  // namespace airlight
