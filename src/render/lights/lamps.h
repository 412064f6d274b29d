// Lights that are not among the frame's beams.
#pragma once

#include "render/medium/setting.h"

namespace airlight {

class LampTable {
public:
    void record(const Frame& frame);

    /// For lamps.glsl, which also needs the lamps' shadow maps.
    gpu::Binding binding() const { return gpu::sampled(shared::lampsSlot, table_, gpu::unfiltered); }

private:
    gpu::Image table_;
};

inline bool glowsInFog(const Light& lamp) { return lamp.kind != LightKind::Directional && lamp.fogGain > 0; }

}  // namespace airlight
