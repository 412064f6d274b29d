#include "render/geometry/terrain_store.h"

#include <algorithm>
#include <glm/packing.hpp>

#include "render/geometry/geometry_data.h"
#include "render/geometry/rasteriser.h"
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
            .colorFormat = forShadows ? VK_FORMAT_UNDEFINED : gbufferFormat,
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

void TerrainStore::update(gpu::Recorder& recorder, const std::optional<PlacedTerrain>& terrain) {
    const std::optional<PlacedTerrain> before = std::exchange(placed_, terrain);
    if (!terrain) return;
    if (!before || before->field != terrain->field) {
        const HeightGrid& heights = terrain->field->heights;
        const Size size{heights.size.x, heights.size.y};
        patches_ = patchesOf(heights);
        recorder.fill(heights_,
                      {.width = size.width, .height = size.height, .format = VK_FORMAT_R32_SFLOAT, .usage = 0},
                      heights.values);
        recorder.fill(slopes_, gpu::mipmapped(size.width, size.height, VK_FORMAT_R16G16_SFLOAT), slopesOf(heights));
    }
    if (!terrain->image) {
        recorder.ensure(drape_, {});
    } else if (!before || before->image != terrain->image) {
        const auto [width, height] = terrain->image->size;
        recorder.fill(drape_, gpu::mipmapped(width, height, VK_FORMAT_R8G8B8A8_SRGB), terrain->image->rgba);
    }
}

void TerrainStore::draw(const Frame& frame, const RasterView& view) const {
    if (!placed_) return;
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
    if (seen.empty()) return;

    static const std::array programs{programOf(false, false), programOf(false, true), programOf(true, false)};
    const double slack = view.forShadows ? 1 : errorOverMeshes;
    const shared::TerrainData data{box.low - view.origin,
                                   static_cast<float>(slack * view.allowedError),
                                   box.size(),
                                   static_cast<float>(slack * view.allowedErrorPerMetre),
                                   count,
                                   static_cast<float>(box.low.y),
                                   shared::groundMaterial + 1 + static_cast<int>(placed_->surface)};
    Features features = frame.setting.features;
    features.textures = placed_->image ? 1 : 0;
    features.naturalTerrain = placed_->natural ? 1 : 0;
    features.edges = view.edges ? 1 : 0;
    gpu::Recorder& recorder = frame.recorder;
    recorder.bind(
        programs.at(view.forShadows ? 2 : features.edges), features.constants(),
        {frame.view,
         gpu::uniform(shared::rasterSlot, recorder.uploadUniforms(shared::RasterData{view.clipFromRelative})),
         gpu::uniform(shared::terrainSlot, recorder.uploadUniforms(data)), gpu::sampled(shared::heightsSlot, heights_),
         gpu::sampled(shared::slopesSlot, slopes_, {.mipmaps = true}),
         gpu::sampled(shared::drapeSlot, drape_, {.mipmaps = true})});
    const gpu::BufferRange vertices = recorder.upload(seen);
    const gpu::Device& device = recorder.device;
    device.vkCmdBindVertexBuffers(recorder.commands(), 0, 1, &vertices.buffer, &vertices.offset);
    device.vkCmdSetCullMode(recorder.commands(), VK_CULL_MODE_NONE);
    device.vkCmdSetFrontFace(recorder.commands(), VK_FRONT_FACE_COUNTER_CLOCKWISE);
    // lavapipe numbers the tessellated vertices of a draw with 16 bits.
    const std::size_t batch =
        device.isCpu() ? 65535 / ((shared::finestLevel + 2) * (shared::finestLevel + 2)) : seen.size();
    for (std::size_t first = 0; first < seen.size(); first += batch)
        device.vkCmdDraw(recorder.commands(), std::min(batch, seen.size() - first), 1, first, 0);
}

}  // namespace airlight
