#include "render/geometry/terrain_store.h"

#include <algorithm>
#include <glm/packing.hpp>

#include "render/geometry/geometry_data.h"
#include "render/geometry/mesh_programs.h"
#include "render/geometry/texture_store.h"
#include "shaders/land_cover_comp.h"
#include "shaders/terrain_frag.h"
#include "shaders/terrain_tesc.h"
#include "shaders/terrain_tese.h"
#include "shaders/terrain_vert.h"

namespace airlight {
namespace {

/// Normals come from the heights, so only outlines show the triangles' error. It is also the worst in a patch.
constexpr double errorOverMeshes = 5;

gpu::RasterProgram programOf(bool forShadows, bool edges) {
    return {.vertex = &shaders::terrain_vert,
            .fragment = forShadows ? nullptr : &shaders::terrain_frag,
            .streams = {{0, sizeof(TerrainPatch), VK_VERTEX_INPUT_RATE_VERTEX}},
            .attributes = {{0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(TerrainPatch, place)},
                           {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(TerrainPatch, roughness)}},
            .colorFormats = forShadows ? std::vector<VkFormat>() : std::vector{gbufferFormat, instanceIdFormat},
            .depthTest = forShadows ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_GREATER,
            .edges = edges,
            .writesDepth = !edges,
            .control = &shaders::terrain_tesc,
            .evaluation = &shaders::terrain_tese};
}

/// In the unit cube, as pairs of halves.
std::vector<std::uint32_t> slopesOf(const HeightGrid& heights) {
    std::vector<std::uint32_t> slopes;
    slopes.reserve(heights.values.size());
    heights.forEachSample([&](glm::ivec2 at) {
        const glm::ivec2 low = glm::max(at - 1, 0);
        const glm::ivec2 high = glm::min(at + 1, heights.size - 1);
        const glm::vec2 rise(heights[{high.x, at.y}] - heights[{low.x, at.y}],
                             heights[{at.x, high.y}] - heights[{at.x, low.y}]);
        slopes.push_back(glm::packHalf2x16(rise * glm::vec2(heights.size - 1) / glm::vec2(high - low)));
    });
    return slopes;
}

}  // namespace

void TerrainStore::update(gpu::Graph& graph, const FlatScene& flatScene) {
    const std::optional<PlacedTerrain> before = std::exchange(placed_, flatScene.terrain);
    if (!placed_) {
        heights_ = slopes_ = drape_ = {};
        return;
    }
    instance_ = static_cast<int>(flatScene.instances.size()) - 1;
    if (!before || before->field != placed_->field) {
        const HeightGrid& heights = placed_->field->heights;
        const Size size{heights.size.x, heights.size.y};
        patches_ = patchesOf(heights);
        heights_ = graph.table("", {.width = size.width, .height = size.height, .format = VK_FORMAT_R32_SFLOAT},
                               heights.values);
        slopes_ = graph.table("", gpu::mipmapped(size.width, size.height, VK_FORMAT_R16G16_SFLOAT), slopesOf(heights));
        graph.require(heights_);
        graph.require(slopes_);
    }
    if (!before || before->image != placed_->image)
        drape_ = placed_->image ? addTexture(graph, placed_->image, VK_FORMAT_R8G8B8A8_SRGB) : graph.blank();
}

std::vector<gpu::Draw> TerrainStore::draws(const gpu::Args& frame, RasterView view, DeviceClass device) const {
    using namespace gpu;
    using namespace shared;
    if (!placed_) return {};
    view.origin = view.origin * placed_->axes;
    view.clipFromRelative *= glm::dmat4(placed_->axes);
    const Bounds& box = placed_->bounds;
    const Vec2 count = patchCountOf(placed_->field->heights);
    const Frustum frustum(view);
    std::vector<TerrainPatch> seen;
    std::ranges::copy_if(patches_, std::back_inserter(seen), [&](const TerrainPatch& patch) {
        const auto corner = [&](double step, double height) {
            const Vec2 uv = glm::clamp((Vec2(patch.place) + step) / count, 0.0, 1.0);
            return box.low + box.size() * Vec3(uv.x, height, uv.y);
        };
        return frustum.touches({corner(0, patch.low), corner(1, patch.high)});
    });
    if (seen.empty()) return {};

    static const std::array programs{programOf(false, false), programOf(false, true), programOf(true, false)};
    const double slack = view.forShadows ? 1 : errorOverMeshes;
    const TerrainData terrain{box.low - view.origin,
                              static_cast<float>(slack * view.allowedError),
                              box.size(),
                              static_cast<float>(slack * view.allowedErrorPerMetre),
                              count,
                              static_cast<float>(box.low.y),
                              shared::groundMaterial + 1 + static_cast<int>(placed_->surface),
                              {placed_->axes[0].x, placed_->axes[0].z},
                              0,
                              instance_};
    Draw draw{
        &programs.at(view.forShadows ? 2 : static_cast<int>(view.edges)),
        frame + Args{uniforms(rasterSlot, RasterData{view.clipFromRelative}), uniforms(terrainSlot, terrain),
                     sampled(heightsSlot, heights_), sampled(slopesSlot, slopes_, {.mipmaps = true}),
                     sampled(drapeSlot, drape_, {.mipmaps = true}), constant(kTextures, placed_->image != nullptr),
                     constant(kNaturalTerrain, placed_->natural), constant(kEdges, view.edges)},
        {data(0, seen)}};
    // lavapipe numbers the tessellated vertices of a draw with 16 bits.
    const std::size_t batch =
        device == DeviceClass::Cpu ? 65535 / ((finestLevel + 2) * (finestLevel + 2)) : seen.size();
    draw.count = seen.size();
    draw.mostAtOnce = batch;
    return {draw};
}

void TerrainStore::addLandCover(const PassContext& context, const gpu::Args& gbuffer,
                                const gpu::ImageId& texels) const {
    if (!placed_ || !placed_->natural) return;
    const Vec3 low = placed_->bounds.low;
    const shared::LandCoverData land{low - context.params.viewpoint.position * placed_->axes,
                                     static_cast<float>(low.y),
                                     {placed_->axes[0].x, placed_->axes[0].z},
                                     instance_};
    context.compute(shaders::land_cover_comp, gbuffer + gpu::Args{gpu::target(0, texels), gpu::data(1, land)},
                    context.pixels());
}

}  // namespace airlight
