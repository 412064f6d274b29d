// The lamps' shadow maps. Each is kept until its lamp or the stage changes.
#pragma once

#include "render/lights/lamp_maps.h"
#include "render/shadows/shadow_maps.h"

namespace airlight {

class LampShadows {
public:
    void record(const Frame& frame, const Rasteriser& rasteriser, const LampMaps& wanted);

    gpu::Bindings bindings() const {
        return maps_.bindings(shared::lampShadowsSlot, shared::lampDepthsSlot, shared::lampTintsSlot);
    }

private:
    ShadowMaps maps_;
    std::vector<Memo<std::pair<LampFace, int>>> drawn_;
};

}  // namespace airlight
