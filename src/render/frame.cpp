#include "render/frame.h"

namespace airlight {

void Passes::recordSample(gpu::Recorder& recorder, const Plan& plan, int sample) {
    if (stage.changedTo(plan.stage)) rasteriser.setStage(recorder, plan.stage);
    const Frame frame(recorder, plan.setting, sample);

    sky.record(frame);
    lamps.record(frame);
    medium.record(frame, sky.bindings() + gpu::Bindings{lamps.binding()});
    const VisibleRange visible = gbuffer.record(frame, rasteriser);
    shadows.record(frame, rasteriser, visible);
    occlusion.record(frame, {gbuffer.distances(), gbuffer.texels()});

    const gpu::Bindings light =
        sky.bindings() + shadows.bindings() + medium.bindings() + gpu::Bindings{lamps.binding(), gbuffer.distances()};
    shading.record(frame, light + gpu::Bindings{gbuffer.texels(), occlusion.binding()}, plan.materials);
    fog.record(frame, medium, light, shading.surfaces());
}

}  // namespace airlight
