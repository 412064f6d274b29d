// Holds the terrain on the device, and draws it through the tessellator.
#pragma once

#include "render/geometry/draw_list.h"
#include "render/geometry/terrain_patches.h"
#include "render/medium/setting.h"

namespace airlight {

class TerrainStore {
public:
    /// Uploads what has changed.
    void update(gpu::Recorder& recorder, const std::optional<PlacedTerrain>& terrain);

    /// Into whatever target is open, as Rasteriser::draw() does.
    void draw(const Frame& frame, const RasterView& view) const;

    const std::optional<PlacedTerrain>& placed() const { return placed_; }
    const gpu::Image& heights() const { return heights_; }

private:
    std::optional<PlacedTerrain> placed_;
    std::vector<TerrainPatch> patches_;
    gpu::Image heights_, slopes_, drape_;
};

}  // namespace airlight
