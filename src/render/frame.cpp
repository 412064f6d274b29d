#include "render/frame.h"

namespace airlight {

void Passes::recordSample(gpu::Recorder& recorder, const Plan& plan, int sample) {
    if (stage.changedTo(plan.stage)) rasteriser.setStage(recorder, plan.stage);
    const auto& [setting, lampMaps] = plan.batches.at(sample / plan.samplesPerBatch);
    const int ofBatch = sample % plan.samplesPerBatch;
    const Frame frame(recorder, setting, ofBatch, sample - ofBatch);

    sky.record(frame);
    lamps.record(frame, lampMaps);
    medium.record(frame, sky.bindings() + lamps.bindings());
    recorder.label("geometry");
    const Visible visible = gbuffer.record(frame, rasteriser);
    shadows.record(frame, rasteriser, visible.range, lampMaps);
    occlusion.record(frame, {gbuffer.distances(), gbuffer.texels()});

    const gpu::Bindings light = sky.bindings() + shadows.bindings() + medium.bindings() + lamps.bindings();
    const gpu::Bindings opaque = light + gpu::Bindings{gbuffer.distances()};
    shading.record(frame, opaque + gpu::Bindings{gbuffer.texels(), occlusion.binding()}, plan.materials);
    fog.light(frame, medium, opaque);
    blending.record(frame, rasteriser, shading, light + fog.bindings() + gpu::Bindings{occlusion.binding()},
                    gbuffer.distances(), visible.mostBlendedLayers);
    fog.compose(frame, medium, opaque + gpu::Bindings{blending.binding()}, shading.surfaces());
}

}  // namespace airlight
