// The terrain's shadows, swept from its heights. One look-up serves any point, in the air or on the ground, at any
// range.
#pragma once

#include "render/geometry/terrain_store.h"

namespace airlight {

class TerrainShadows {
public:
    /// `toLights` is unset for a beam that casts none. Fills in the sweep's part of `cascades`.
    void record(const Frame& frame, const TerrainStore& terrain, std::span<const std::optional<Vec3>> toLights,
                std::span<shared::CascadeData> cascades);

    gpu::Binding binding() const { return gpu::sampled(shared::terrainShadowsSlot, sweeps_); }

private:
    gpu::Image sweeps_;
    std::vector<Memo<std::pair<Vec3, PlacedTerrain>>> swept_;
};

}  // namespace airlight
