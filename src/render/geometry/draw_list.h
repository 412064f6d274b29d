// Every cluster of every instance, in the order in which they are drawn. cull.comp turns each into a draw command.
#pragma once

#include "render/geometry/geometry_data.h"
#include "render/geometry/mesh_programs.h"
#include "render/geometry/mesh_store.h"
#include "render/geometry/raster_view.h"

namespace airlight {

/// All that a surface decides about which draws it is in, and in what order.
struct SurfaceTraits {
    explicit SurfaceTraits(const Surface& surface);

    bool blended, bends, solidParts, masked, textured, castsShadows, wireframe, biased, clockwise;
    Cull cull;

    bool operator==(const SurfaceTraits&) const = default;
};

/// Consecutive draws that share all their state.
struct DrawBatch {
    std::size_t page = 0;
    std::optional<std::size_t> surface{};  ///< Unset where it has nothing to bind.
    MeshTarget target{};
    MeshStyle style{};
    VkCullModeFlags cull = 0;
    bool clockwise = false;
    std::uint32_t first = 0, count = 0;
};

class DrawList {
public:
    DrawList() = default;
    DrawList(const FlatScene& flatScene, const MeshStore& meshes);

    const std::vector<DrawBatch>& batchesFor(const RasterView& view) const {
        return batches_.at((view.forShadows ? 2 : 0) + (view.blended ? 1 : 0));
    }

    std::vector<glm::ivec2>
        pieces;  ///< An instance, and a cluster. The instance is inverted if it is never simplified.
    std::vector<shared::ClusterData> clusters;
    std::vector<shared::LevelData> levels;
    std::vector<std::size_t> pages;  ///< Of each piece.
    bool hasOnlyFaces = true;        ///< No lines, points, wireframes or depth biases.

private:
    void addToBatches(const DrawBatch& draw, const SurfaceTraits& traits, Topology topology);

    std::array<std::vector<DrawBatch>, 4> batches_;
};

bool isMirrored(const Instance& instance);

}  // namespace airlight
