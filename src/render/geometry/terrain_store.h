// Holds the terrain on the device, and draws it through the tessellator.
#pragma once

#include "assets/flat_scene.h"
#include "render/context/pass_context.h"
#include "render/geometry/raster_view.h"
#include "render/geometry/terrain_patches.h"

namespace airlight {

class TerrainStore {
public:
    /// Uploads what has changed.
    void update(gpu::Graph& graph, const FlatScene& flatScene);

    std::vector<gpu::Draw> draws(const gpu::Args& frame, RasterView view, DeviceClass device) const;

    /// Finishes the texels of a natural terrain. `gbuffer` has the distances and the ids.
    void addLandCover(const PassContext& context, const gpu::Args& gbuffer, const gpu::ImageId& texels) const;

    const std::optional<PlacedTerrain>& placed() const { return placed_; }
    const gpu::ImageId& heights() const { return heights_; }
    const gpu::ImageId& drape() const { return drape_; }

private:
    std::optional<PlacedTerrain> placed_;
    int instance_ = 0;
    std::vector<TerrainPatch> patches_;
    gpu::ImageId heights_, slopes_, drape_;
};

}  // namespace airlight
