// The terrain's shadows, swept from its heights. One look-up serves any point, in the air or on the ground, at any
// range.
#pragma once

#include "render/geometry/terrain_store.h"

namespace airlight {

/// `toLights` is unset for a beam that casts none. Fills in the sweep's part of `cascades`.
gpu::ImageId addTerrainShadows(const PassContext& context, const TerrainStore& terrain,
                               std::span<const std::optional<Vec3>> toLights, std::span<shared::CascadeData> cascades);

}  // namespace airlight
