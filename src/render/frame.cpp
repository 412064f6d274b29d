#include "render/frame.h"

namespace airlight {

void Passes::recordSample(gpu::Recorder& recorder, const Plan& plan, int sample) {
    if (stage.changedTo(plan.stage)) rasteriser.setStage(recorder, plan.stage);
    const Frame frame(recorder, plan.setting, sample);

    sky.record(frame);
    fog.recordAmbient(frame, sky.bindings());
    const VisibleRange visible = gbuffer.record(frame, rasteriser);
    shadows.record(frame, rasteriser, visible);
    occlusion.record(frame, {gbuffer.distances(), gbuffer.texels()});

    const gpu::Bindings light = sky.bindings() + shadows.bindings() + gpu::Bindings{gbuffer.distances()};
    shading.record(frame, light + fog.bindings() + gpu::Bindings{gbuffer.texels(), occlusion.binding()}, plan.materials,
                   plan.lamps);
    fog.recordVeil(frame, light, shading.surfaces());
}

}  // namespace airlight
