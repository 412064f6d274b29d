// Lights that are not among the frame's beams.
#pragma once

#include "render/lights/lamp_maps.h"

namespace airlight {

class LampTable {
public:
    void record(const Frame& frame, const LampMaps& maps);

    /// For lamps.glsl, which also needs the lamps' shadow maps.
    gpu::Bindings bindings() const {
        return {gpu::sampled(shared::lampsSlot, table_, gpu::unfiltered),
                gpu::sampled(shared::lampProfilesSlot, profiles_)};
    }

private:
    void uploadProfiles(const Frame& frame);

    gpu::Image table_, profiles_;
    Memo<decltype(Setting::profiles)> uploaded_;
};

inline bool glowsInFog(const Light& lamp) { return lamp.kind != LightKind::Directional && lamp.fogGain > 0; }

}  // namespace airlight
