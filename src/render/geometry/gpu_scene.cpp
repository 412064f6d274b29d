#include "render/geometry/gpu_scene.h"

#include <algorithm>

#include "shaders/cull_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

InstanceData recordOf(const Instance& instance) {
    const SplitPoint translation = splitPointOf(instance.transform[3]);
    InstanceData record{.lowTranslation = translation.low,
                        .material = groundMaterial + 1 + static_cast<int>(instance.surface)};
    for (int row = 0; row < 3; ++row)
        record.rows[row] = {Vec3(glm::transpose(instance.transform)[row]), translation.high[row]};
    return record;
}

Arg rasterUniformsOf(const RasterView& view, const OtherDepth& other) {
    return uniforms(rasterSlot, RasterData{view.clipFromRelative, splitPointOf(view.origin), other.layer,
                                           other.stochastic ? 1 : 0});
}

}  // namespace

SplitPoint splitPointOf(Vec3 point) {
    // Rounded through memory, as compilers may keep the double.
    glm::vec3 high;
    for (int axis = 0; axis < 3; ++axis) {
        const volatile auto rounded = static_cast<float>(point[axis]);
        high[axis] = rounded;
    }
    return {{high, 0}, {point - Vec3(high), 0}};
}

GpuScene::GpuScene(const Device& device, TextureBudget budget) : textures_(std::move(budget)) {
    if (device.computeRaster) raster_.emplace(device);
}

bool GpuScene::keepsDrawList(const GeometryChanges& changes, const FlatScene& next) const {
    const auto drawnAlike = [&](std::size_t id) {
        return SurfaceTraits(flatScene_->surfaces[id]) == SurfaceTraits(next.surfaces[id]);
    };
    const auto woundAlike = [&](std::size_t id) {
        return isMirrored(flatScene_->instances[id]) == isMirrored(next.instances[id]);
    };
    return changes.remeshed.empty() && std::ranges::all_of(changes.surfaces, drawnAlike) &&
           std::ranges::all_of(changes.moved, woundAlike);
}

void GpuScene::update(Graph& graph, const World& world, bool decodesSrgb) {
    const FlatScene& next = *world.geometry();
    const GeometryChanges& changes = world.changes();
    const bool changed = version_ != world.geometryVersion();
    const bool listed = flatScene_ && changes.from == version_ && !changes.renumbered;
    graph.label("uploads");
    if ((changed && (!listed || !changes.surfaces.empty() || flatScene_->groundTextures != next.groundTextures)) ||
        decodesSrgb != textures_.decodesSrgb()) {
        textures_.update(graph, next, decodesSrgb);
        if (raster_) raster_->updateSurfaces(graph, next, textures_);
    }
    if (!changed) return;
    if (listed && keepsDrawList(changes, next)) {
        for (const std::size_t id : changes.moved) records_[id] = recordOf(next.instances[id]);
    } else {
        meshes_.update(graph, next);
        list_ = DrawList(next, meshes_);
        if (raster_) raster_->updatePieces(graph, list_, meshes_);
        pieces_ = graph.keptBuffer("pieces", blobOf(list_.pieces));
        clusters_ = graph.keptBuffer("clusters", blobOf(list_.clusters));
        levels_ = graph.keptBuffer("levels", blobOf(list_.levels));
        records_.resize(next.instances.size());
        std::ranges::transform(next.instances, records_.begin(), recordOf);
    }
    instances_ = graph.keptBuffer("instances", blobOf(records_));
    terrain_.update(graph, next);
    flatScene_ = world.geometry();
    version_ = world.geometryVersion();
}

BufferId GpuScene::addCulling(Graph& graph, const std::string& name, const RasterView& view) const {
    const std::size_t count = list_.pieces.size();
    const BufferId commands = graph.buffer(name, count * sizeof(VkDrawIndexedIndirectCommand));
    CullData cull{.origin = splitPointOf(view.origin),
                  .allowedError = view.fullMeshes ? 0 : static_cast<float>(view.allowedError),
                  .allowedErrorPerMetre = view.fullMeshes ? 0 : static_cast<float>(view.allowedErrorPerMetre),
                  .pieceCount = static_cast<int>(count)};
    std::ranges::copy(view.planes(), cull.planes);
    graph.compute(shaders::cull_comp,
                  {data(0, cull), storage(1, instances_), storage(2, pieces_), storage(3, clusters_),
                   storage(4, levels_), storage(5, commands)},
                  linearThreads(count));
    return commands;
}

RasterJob GpuScene::jobOf(const Args& frame, const RasterView& view, const BufferId& commands, Size size,
                          const OtherDepth& other) const {
    return {frame + Args{rasterUniformsOf(view, other), storage(rasterInstancesSlot, instances_),
                         storage(rasterCommandsSlot, commands), texels(otherDepthSlot, other.image)},
            view.forShadows ? shadowPass : (view.blended ? blendedPass : opaquePass), size};
}

std::vector<Draw> GpuScene::draws(const Args& frame, const RasterView& view, const BufferId& commands,
                                  const OtherDepth& other) const {
    Args common = frame + Args{rasterUniformsOf(view, other)};
    if (view.blended) common.push_back(texels(otherDepthSlot, other.image));
    static const Surface plain;
    std::vector<Draw> draws;
    for (const DrawBatch& batch : list_.batchesFor(view)) {
        const bool ofTriangles = batch.style == MeshStyle::Faces || batch.style == MeshStyle::Wireframe;
        const MeshStyle style = view.edges && ofTriangles ? MeshStyle::EdgesOverFaces : batch.style;
        const Surface& surface = batch.surface ? flatScene_->surfaces[*batch.surface] : plain;
        if (view.layers && !surface.mapsLayers()) continue;
        const MeshTarget target =
            view.layers ? MeshTarget::Layers : (view.opticalDepths ? MeshTarget::OpticalDepth : batch.target);
        const MeshStore::Page& page = meshes_.page(batch.page);
        Draw& draw = draws.emplace_back(Draw{&meshProgram(target, style),
                                             common,
                                             {storage(0, page.positions), storage(1, instances_)},
                                             storage(0, page.indices),
                                             storage(0, commands),
                                             batch.first,
                                             batch.count,
                                             batch.cull,
                                             batch.clockwise});
        if (batch.target == MeshTarget::Depth) continue;
        draw.streams.push_back(storage(2, page.attributes));
        draw.args =
            std::move(draw.args) + textures_.argsFor(surface, view) +
            Args{constant(kTintDepths, view.opticalDepths), constant(kEdges, style == MeshStyle::EdgesOverFaces),
                 constant(kFaceless, style != MeshStyle::Faces)};
    }
    return draws;
}

}  // namespace airlight
