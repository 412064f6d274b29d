// The World's geometry on the device, kept up to date by its changes.
#pragma once

#include "render/geometry/compute_raster.h"
#include "render/geometry/draw_list.h"
#include "render/geometry/terrain_store.h"
#include "render/geometry/texture_store.h"
#include "world/world.h"

namespace airlight {

/// What blended surfaces are tested against: the layer before, or a light's opaque shadow maps.
struct OtherDepth {
    gpu::ImageId image{};
    int layer = 0;
    bool stochastic = false;
};

class GpuScene {
public:
    GpuScene(const gpu::Device& device, TextureBudget budget);

    void update(gpu::Graph& graph, const World& world, bool decodesSrgb);

    /// Draw commands for all the meshes, with no instances for those that the view cannot see.
    gpu::BufferId addCulling(gpu::Graph& graph, const std::string& name, const RasterView& view) const;

    /// Depth or tint for shadows, with both faces. Otherwise the G-buffer, with reversed depth.
    std::vector<gpu::Draw> draws(const gpu::Args& frame, const RasterView& view, const gpu::BufferId& commands,
                                 const OtherDepth& other = {}) const;

    /// Null where the raster units must draw.
    const ComputeRaster* computeRaster() const { return raster_ && raster_->drawsScene() ? &*raster_ : nullptr; }

    /// For that, as draws() is for them.
    RasterJob jobOf(const gpu::Args& frame, const RasterView& view, const gpu::BufferId& commands, Size size,
                    const OtherDepth& other) const;

    const FlatScene& flatScene() const { return *flatScene_; }
    const MeshStore& meshes() const { return meshes_; }
    const TextureStore& textures() const { return textures_; }
    const TerrainStore& terrain() const { return terrain_; }

    bool hasBlendedSurfaces() const { return !list_.batchesFor({.blended = true}).empty(); }
    bool hasBlendedShadows() const { return !list_.batchesFor({.forShadows = true, .blended = true}).empty(); }

private:
    bool keepsDrawList(const GeometryChanges& changes, const FlatScene& next) const;

    std::shared_ptr<const FlatScene> flatScene_;
    std::uint64_t version_ = 0;
    MeshStore meshes_;
    TextureStore textures_;
    TerrainStore terrain_;
    DrawList list_;
    std::optional<ComputeRaster> raster_;
    std::vector<shared::InstanceData> records_;
    gpu::BufferId instances_, pieces_, clusters_, levels_;
};

shared::SplitPoint splitPointOf(Vec3 point);

}  // namespace airlight
