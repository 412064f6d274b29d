#include "render/geometry/rasteriser.h"

#include <algorithm>

#include "render/geometry/geometry_data.h"

namespace airlight {
namespace {

bool hasHoles(const Surface& surface, const RasterView& view) {
    return surface.isMasked() || (surface.isBlended() && !view.blended);
}

bool needsOwnBindings(const Surface& surface, const RasterView& view) {
    return view.blended || hasHoles(surface, view) ||
           (!view.forShadows && (textureBitsOf(surface) != 0 || surface.material.depthBias != 0));
}

MeshTarget targetOf(const Surface& surface, const RasterView& view) {
    if (!view.forShadows) return view.blended ? MeshTarget::BlendedLayer : MeshTarget::Gbuffer;
    if (view.blended) return MeshTarget::Tint;
    return hasHoles(surface, view) ? MeshTarget::MaskedDepth : MeshTarget::Depth;
}

MeshStyle styleOf(const Mesh& mesh, const Surface& surface, const RasterView& view) {
    if (mesh.topology != Topology::Triangles)
        return mesh.topology == Topology::Lines ? MeshStyle::Lines : MeshStyle::Points;
    if (view.edges) return MeshStyle::EdgesOverFaces;
    return surface.material.wireframe ? MeshStyle::Wireframe : MeshStyle::Faces;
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

void Rasteriser::bindSurface(const Frame& frame, const RasterView& view, const Surface& surface, MeshStyle style,
                             const gpu::Bindings& bindings) const {
    const MeshTarget target = targetOf(surface, view);
    if (target == MeshTarget::Depth) return frame.recorder.bind(meshProgram(target, style), {}, bindings);
    Features features = frame.setting.features;
    features.textures = textureBitsOf(surface) & (view.forShadows ? (1 << BaseColorMap) | (1 << TransmissionMap) : ~0);
    features.cutout = hasHoles(surface, view) ? 1 : 0;
    features.edges = style == MeshStyle::EdgesOverFaces ? 1 : 0;
    features.faceless = style == MeshStyle::Faces ? 0 : 1;
    frame.recorder.bind(meshProgram(target, style), features.constants(),
                        bindings + textures_.bindings(frame.recorder, surface, view));
}

void Rasteriser::draw(const Frame& frame, const RasterView& view, const std::vector<Draw>& draws,
                      const OtherDepth& other) const {
    if (draws.empty()) return;
    gpu::Recorder& recorder = frame.recorder;
    const gpu::Device& device = recorder.device;
    VkCommandBuffer commands = recorder.commands();
    const shared::RasterData data{view.clipFromRelative, other.layer, other.stochastic ? 1 : 0};
    gpu::Bindings bindings{gpu::uniform(shared::rasterSlot, recorder.uploadUniforms(data)), frame.view};
    if (view.blended) bindings.push_back(gpu::sampled(shared::otherDepthSlot, *other.image, gpu::unfiltered));
    const gpu::BufferRange instances = recorder.upload(recordsOf(draws, view.origin));
    const std::array streams{positions_.range().buffer, instances.buffer, attributes_.range().buffer};
    const std::array<VkDeviceSize, 3> offsets{0, instances.offset, 0};
    device.vkCmdBindVertexBuffers(commands, 0, streams.size(), streams.data(), offsets.data());
    device.vkCmdBindIndexBuffer(commands, indices_.range().buffer, 0, VK_INDEX_TYPE_UINT32);

    const auto stateOf = [&](const Draw& draw) {
        const Surface& surface = stage_->surfaces[draw.piece->instance->surface];
        return std::tuple(needsOwnBindings(surface, view) ? &surface : nullptr, cullModeOf(surface, view),
                          draw.piece->mirrored != (surface.material.winding == Winding::Clockwise),
                          styleOf(*draw.piece->instance->mesh, surface, view));
    };
    for (auto first = draws.begin(); first != draws.end();) {
        const auto state = stateOf(*first);
        const auto& [ownSurface, cullMode, clockwise, style] = state;
        if (first == draws.begin() || state != stateOf(*std::prev(first))) {
            bindSurface(frame, view, ownSurface != nullptr ? *ownSurface : Surface{}, style, bindings);
            device.vkCmdSetCullMode(commands, cullMode);
            device.vkCmdSetFrontFace(commands, clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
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
