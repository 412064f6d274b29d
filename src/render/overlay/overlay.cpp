#include "render/overlay/overlay.h"

namespace airlight {

void Overlay::prepare(const Frame& frame, const LampMaps& lampMaps) {
    sky_.record(frame);
    lamps_.record(frame, lampMaps);
    frame.recorder.ensure(blankDepths_, {.shape = gpu::ImageShape::Array, .format = gpu::depthFormat, .usage = 0});
    frame.recorder.ensure(blank_, {.shape = gpu::ImageShape::Array});
    medium_.record(frame, sky_.bindings() + lamps_.bindings());
}

void Overlay::compose(const Frame& frame, const Shadows& shadows, const gpu::Image& distances,
                      const gpu::Image& surfaces) {
    using namespace gpu;
    using namespace shared;
    Bindings inputs = bindings() + lamps_.bindings() +
                      Bindings{uniform(cascadesSlot, frame.recorder.uploadUniforms(shadows.cascades)),
                               shadows.ofBeams.value_or(sampled(shadowMapSlot, blankDepths_, {.compare = true})),
                               shadows.ofLamps.value_or(sampled(lampShadowsSlot, blankDepths_, {.compare = true})),
                               sampled(distanceSlot, distances, unfiltered)};
    for (const int slot : {terrainShadowsSlot, beamTintsSlot, lampTintsSlot, filmSlot})
        inputs.push_back(sampled(slot, blank_));
    fog_.light(frame, medium_, inputs, std::nullopt);
    fog_.compose(frame, medium_, inputs, surfaces);
}

}  // namespace airlight
