// The lamps' shadow maps. Each is kept until its lamp or the stage changes.
#pragma once

#include "render/geometry/rasteriser.h"
#include "render/lights/lamp_maps.h"

namespace airlight {

class LampShadows {
public:
    void record(const Frame& frame, const Rasteriser& rasteriser);

    gpu::Binding binding() const { return gpu::sampled(shared::lampShadowsSlot, maps_, {.compare = true}); }

private:
    gpu::Image maps_;
    std::vector<Memo<std::pair<LampFace, int>>> drawn_;
};

}  // namespace airlight
