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
    // Bounced light traces rays on the CPU, while the device draws.
    recorder.handOver();

    const gpu::Bindings light = sky.bindings() + shadows.bindings() + medium.bindings() + lamps.bindings();
    const gpu::Bindings seen{gbuffer.distances(), gbuffer.texels()};
    bounce.record(frame, plan.stage, light, sky.surround(), seen);
    occlusion.record(frame, seen + bounce.bindings());

    const gpu::Bindings indirect = bounce.bindings() + gpu::Bindings{occlusion.binding()};
    const gpu::Bindings opaque = light + gpu::Bindings{gbuffer.distances()};
    shading.record(frame, light + seen + indirect, plan.materials);
    firmament.record(frame, gbuffer.distances(), shading.surfaces());
    if (frame.renewsSmoothLight()) fog.light(frame, medium, opaque, bounce.fogLight(frame));
    blending.record(frame, rasteriser, shading, {light, indirect, fog.bindings()}, gbuffer.distances(),
                    visible.mostBlendedLayers);
    fog.compose(frame, medium, opaque + gpu::Bindings{blending.binding()}, shading.surfaces());
}

}  // namespace airlight
