// Draws triangles with compute shaders, which is several times faster on a GPU with few raster units.
#pragma once

#include "render/geometry/compute_raster_data.h"
#include "render/geometry/draw_list.h"
#include "render/geometry/texture_store.h"

namespace airlight {

/// One view for it to draw.
struct RasterJob {
    gpu::Args args;  ///< The frame's view, the RasterData, the instances, the culled commands, and any layer before.
    int pass = shared::opaquePass;
    Size size;
};

class ComputeRaster {
public:
    explicit ComputeRaster(const gpu::Device& device);

    void updatePieces(gpu::Graph& graph, const DrawList& list, const MeshStore& meshes);
    void updateSurfaces(gpu::Graph& graph, const FlatScene& flatScene, const TextureStore& textures);

    /// It takes only plain triangles, and only so many pieces and textures.
    bool drawsScene() const { return takesPieces_ && takesSurfaces_; }

    /// Fills a G-buffer. Its reversed depth goes to an image of floats.
    void addTexels(gpu::Graph& graph, const RasterJob& job, const gpu::ImageId& depth, const gpu::ImageId& texels,
                   const gpu::ImageId& instanceIds) const;

    static gpu::ImageSpec shadowMapsSpec(int side, int layers);
    void addShadowMap(gpu::Graph& graph, const RasterJob& job, const gpu::ImageId& map) const;

private:
    /// Gives the arguments with which to read them.
    gpu::Args addKeys(gpu::Graph& graph, const RasterJob& job) const;

    std::size_t mostImages_;
    bool takesPieces_ = false, takesSurfaces_ = false;
    int passesWithHoles_ = 0, runCount_ = 0;
    gpu::Args pieces_;
    gpu::Args surfaces_;
    std::array<gpu::BufferId, 2> texturings_;  ///< For the opaque parts of surfaces, and for their blended ones.
};

}  // namespace airlight
