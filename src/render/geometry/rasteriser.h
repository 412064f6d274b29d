// Holds a stage's meshes on the device, and draws them into whatever target is open.
#pragma once

#include "render/geometry/draw_list.h"
#include "render/geometry/mesh_programs.h"
#include "render/geometry/terrain_store.h"
#include "render/geometry/texture_store.h"
#include "render/medium/setting.h"

namespace airlight {

/// What blended surfaces are tested against: the layer before, or a light's opaque shadow maps.
struct OtherDepth {
    const gpu::Image* image = nullptr;
    int layer = 0;
    bool stochastic = false;
};

class Rasteriser {
public:
    void setStage(gpu::Recorder& recorder, std::shared_ptr<const Stage> stage);

    /// Counts the stages set so far, for caches of what was drawn.
    int generation() const { return generation_; }

    std::vector<Draw> select(const RasterView& view) const { return selectDraws(*stage_, pieces_, view); }

    /// Depth or tint for shadows, with both faces. Otherwise the G-buffer, with reversed depth.
    void draw(const Frame& frame, const RasterView& view, const std::vector<Draw>& draws,
              const OtherDepth& other = {}) const;

    const TerrainStore& terrain() const { return terrain_; }

private:
    struct MeshPlace {
        std::uint32_t firstVertex = 0, firstIndex = 0;
    };

    void uploadMeshes(gpu::Recorder& recorder);
    void bindSurface(const Frame& frame, const RasterView& view, const Surface& surface, MeshStyle style,
                     const gpu::Bindings& bindings) const;

    std::shared_ptr<const Stage> stage_;
    int generation_ = 0;
    std::vector<Piece> pieces_;
    std::map<std::shared_ptr<const Mesh>, MeshPlace> places_;
    gpu::Buffer positions_, attributes_, indices_;
    TextureStore textures_;
    TerrainStore terrain_;
};

}  // namespace airlight
