#include "render/geometry/rasteriser.h"

#include <algorithm>

#include "render/geometry/geometry_data.h"
#include "shaders/cutout_frag.h"
#include "shaders/depth_vert.h"
#include "shaders/surface_frag.h"
#include "shaders/surface_vert.h"

namespace airlight {
namespace {

struct InstanceRecord {
    glm::mat3x4 placementRows;
    std::uint32_t material;
};

gpu::RasterProgram programOf(const gpu::Shader& vertex, const gpu::Shader* fragment, bool edges = false) {
    constexpr VkFormat three = VK_FORMAT_R32G32B32_SFLOAT;
    constexpr VkFormat four = VK_FORMAT_R32G32B32A32_SFLOAT;
    gpu::RasterProgram program{&vertex,
                               fragment,
                               {{0, sizeof(glm::vec3), VK_VERTEX_INPUT_RATE_VERTEX},
                                {1, sizeof(InstanceRecord), VK_VERTEX_INPUT_RATE_INSTANCE}},
                               {{0, 0, three, 0}, {1, 1, four, 0}, {2, 1, four, 16}, {3, 1, four, 32}}};
    if (fragment == nullptr) return program;
    program.streams.push_back({2, sizeof(VertexAttributes), VK_VERTEX_INPUT_RATE_VERTEX});
    program.attributes.insert(program.attributes.end(), {{4, 1, VK_FORMAT_R32_UINT, offsetof(InstanceRecord, material)},
                                                         {5, 2, three, offsetof(VertexAttributes, normal)},
                                                         {6, 2, four, offsetof(VertexAttributes, tangent)},
                                                         {7, 2, four, offsetof(VertexAttributes, uv)},
                                                         {8, 2, four, offsetof(VertexAttributes, color)}});
    if (fragment == &shaders::surface_frag) {
        program.colorFormat = gbufferFormat;
        program.edges = edges;
        program.depthTest = VK_COMPARE_OP_GREATER;
    }
    return program;
}

bool needsOwnBindings(const Surface& surface, const RasterView& view) {
    return surface.isMasked() || (!view.forShadows && textureBitsOf(surface) != 0);
}

VkCullModeFlags cullModeOf(const Surface& surface, const RasterView& view) {
    if (view.forShadows || surface.cull() == Cull::None) return VK_CULL_MODE_NONE;
    return surface.cull() == Cull::Back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_FRONT_BIT;
}

std::vector<InstanceRecord> recordsOf(const std::vector<Draw>& draws, Vec3 origin) {
    std::vector<InstanceRecord> records;
    records.reserve(draws.size());
    for (const Draw& draw : draws) {
        glm::dmat4 transform = draw.piece->instance->transform;
        transform[3] -= glm::dvec4(origin, 0);
        const auto material = static_cast<std::uint32_t>(shared::groundMaterial + 1 + draw.piece->instance->surface);
        records.push_back({glm::mat3x4(glm::transpose(transform)), material});
    }
    return records;
}

}  // namespace

void Rasteriser::setStage(gpu::Recorder& recorder, std::shared_ptr<const Stage> stage) {
    stage_ = std::move(stage);
    ++generation_;
    pieces_ = piecesOf(*stage_);
    textures_.update(recorder, *stage_);
    terrain_.update(recorder, stage_->terrain);
    if (!std::ranges::all_of(stage_->instances, [&](const Instance& each) { return places_.contains(each.mesh); })) {
        uploadMeshes(recorder);
    }
}

void Rasteriser::uploadMeshes(gpu::Recorder& recorder) {
    places_.clear();
    MeshPlace end;
    for (const Instance& instance : stage_->instances) {
        if (!places_.try_emplace(instance.mesh, end).second) continue;
        end.firstVertex += instance.mesh->positions.size();
        end.firstIndex += instance.mesh->indices.size();
    }
    const auto pack = [&]<class T>(gpu::Buffer& buffer, std::vector<T> Mesh::* values,
                                   std::uint32_t MeshPlace::* first) {
        buffer = gpu::Buffer(recorder.device, end.*first * sizeof(T));
        gpu::Buffer staging(recorder.device, buffer.size(), gpu::Memory::Upload);
        for (const auto& [mesh, place] : places_) {
            std::ranges::copy(std::as_bytes(std::span((*mesh).*values)), staging.data() + (place.*first * sizeof(T)));
        }
        recorder.copy(staging.range(), buffer.range());
        recorder.retire(std::move(staging));
    };
    pack(positions_, &Mesh::positions, &MeshPlace::firstVertex);
    pack(attributes_, &Mesh::attributes, &MeshPlace::firstVertex);
    pack(indices_, &Mesh::indices, &MeshPlace::firstIndex);
}

void Rasteriser::bindSurface(const Frame& frame, const RasterView& view, const Surface& surface,
                             gpu::BufferRange matrix) const {
    static const gpu::RasterProgram depth = programOf(shaders::depth_vert, nullptr);
    static const gpu::RasterProgram cutout = programOf(shaders::surface_vert, &shaders::cutout_frag);
    static const gpu::RasterProgram gbuffer = programOf(shaders::surface_vert, &shaders::surface_frag);
    static const gpu::RasterProgram edges = programOf(shaders::surface_vert, &shaders::surface_frag, true);
    const gpu::Bindings bindings{gpu::uniform(shared::rasterSlot, matrix), frame.view};
    if (view.forShadows && !surface.isMasked()) return frame.recorder.bind(depth, {}, bindings);
    Features features = frame.setting.features;
    features.textures = textureBitsOf(surface) & (view.forShadows ? 1 << BaseColorMap : ~0);
    features.cutout = surface.isMasked() ? 1 : 0;
    features.edges = view.edges ? 1 : 0;
    const gpu::RasterProgram& seen = view.edges ? edges : gbuffer;
    frame.recorder.bind(view.forShadows ? cutout : seen, features.constants(),
                        bindings + textures_.bindings(frame.recorder, surface));
}

void Rasteriser::draw(const Frame& frame, const RasterView& view, const std::vector<Draw>& draws) const {
    if (draws.empty()) return;
    gpu::Recorder& recorder = frame.recorder;
    const gpu::Device& device = recorder.device;
    VkCommandBuffer commands = recorder.commands();
    const gpu::BufferRange matrix = recorder.upload(shared::RasterData{view.clipFromRelative});
    const gpu::BufferRange instances = recorder.upload(recordsOf(draws, view.origin));
    const std::array streams{positions_.range().buffer, instances.buffer, attributes_.range().buffer};
    const std::array<VkDeviceSize, 3> offsets{0, instances.offset, 0};
    device.vkCmdBindVertexBuffers(commands, 0, streams.size(), streams.data(), offsets.data());
    device.vkCmdBindIndexBuffer(commands, indices_.range().buffer, 0, VK_INDEX_TYPE_UINT32);

    const auto stateOf = [&](const Draw& draw) {
        const Surface& surface = stage_->surfaces[draw.piece->instance->surface];
        return std::tuple(needsOwnBindings(surface, view) ? &surface : nullptr, cullModeOf(surface, view),
                          draw.piece->mirrored);
    };
    for (auto first = draws.begin(); first != draws.end();) {
        const auto state = stateOf(*first);
        const auto& [ownSurface, cullMode, mirrored] = state;
        if (first == draws.begin() || state != stateOf(*std::prev(first))) {
            bindSurface(frame, view, ownSurface != nullptr ? *ownSurface : Surface{}, matrix);
            device.vkCmdSetCullMode(commands, cullMode);
            device.vkCmdSetFrontFace(commands, mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
        }
        const auto last = std::find_if(
            first, draws.end(), [&](const Draw& next) { return next.level != first->level || stateOf(next) != state; });
        const MeshPlace& place = places_.at(first->piece->instance->mesh);
        device.vkCmdDrawIndexed(
            commands, first->level->indexCount, last - first, place.firstIndex + first->level->firstIndex,
            static_cast<std::int32_t>(place.firstVertex + first->piece->cluster->firstVertex), first - draws.begin());
        first = last;
    }
}

}  // namespace airlight
