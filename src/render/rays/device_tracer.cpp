// Traces with ray-tracing pipelines, and finds what embree_tracer.cpp does.
#include <algorithm>
#include <bit>
#include <set>

#include "render/rays/ray_tracer.h"
#include "render/rays/surface_table.h"
#include "render/rays/traced_instances.h"
#include "render/rays/traced_scene_data.h"
#include "shaders/holes_rahit.h"
#include "shaders/intersection_rchit.h"
#include "shaders/intersection_rmiss.h"
#include "shaders/trace_rgen.h"

namespace airlight {
namespace {

constexpr gpu::RayProgram traceProgram{&shaders::trace_rgen, &shaders::intersection_rmiss, &shaders::intersection_rchit,
                                       &shaders::holes_rahit};

/// `record` is the first of those of its meshes.
VkAccelerationStructureInstanceKHR placed(VkDeviceAddress structure, const glm::dmat4& transform, std::size_t record,
                                          int mask, bool opaque) {
    VkAccelerationStructureInstanceKHR instance{std::bit_cast<VkTransformMatrixKHR>(rowsOf(transform))};
    instance.instanceCustomIndex = record;
    instance.mask = mask;
    instance.flags = opaque ? VK_GEOMETRY_INSTANCE_FORCE_OPAQUE_BIT_KHR : 0;
    instance.accelerationStructureReference = structure;
    return instance;
}

template <class T>
void fill(gpu::Recorder& recorder, const gpu::BufferId& buffer, const std::vector<T>& values) {
    if (!values.empty()) recorder.copy(recorder.uploadBytes(std::as_bytes(std::span(values))), buffer.range());
}

std::vector<shared::RayClusterData> clustersOf(const gpu::Device& device, const TracedInstances& traced) {
    const auto words = [](VkDeviceAddress address) { return std::bit_cast<glm::ivec2>(address); };
    std::vector<shared::RayClusterData> clusters;
    for (const MeshGroup& group : traced.groups) {
        for (int member = 0; member < std::ssize(group); ++member) {
            for (const Cluster& cluster : group[member].mesh->clusters) {
                const StoredMesh::Addresses at = group[member].addressesOf(device, cluster);
                clusters.push_back({words(at.positions), words(at.attributes), words(at.indices), member});
            }
        }
    }
    return clusters;
}

class DeviceTracer : public RayTracer {
public:
    void update(gpu::Graph& graph, const GpuScene& scene, std::shared_ptr<const TracedGeometry> geometry,
                std::shared_ptr<const TracedGeometry> earlier) override {
        const bool sameScene = traced_ && traced_->flatScene == geometry->flatScene;
        const std::shared_ptr<const FlatScene> places =
            earlier->flatScene != geometry->flatScene ? earlier->flatScene : nullptr;
        const bool samePlaces = std::exchange(earlier_, places) == places;
        graph.label("acceleration structures");
        if (!sameScene || decodesSrgb_ != scene.textures().decodesSrgb()) {
            decodesSrgb_ = scene.textures().decodesSrgb();
            surfaces_ = addSurfaceTable(graph, scene);
        }
        if (!sameScene) traced_ = std::make_shared<TracedInstances>(geometry->flatScene, scene.meshes());
        if (!sameScene || !samePlaces) addBuild(graph);
    }

    void trace(gpu::Graph& graph, const std::vector<RayBatch>& batches) const override {
        using namespace shared;
        RayBatchData data{.eye = splitPointOf(batches.front().eye - traced_->origin), .masks = traced_->masks};
        gpu::Args args{gpu::storage(batchQueuesSlot, batches.front().queues),
                       gpu::structure(topLevelSlot, batches.front().earlier && earlier_ ? earlierLevel_ : instances_),
                       gpu::storage(rayInstancesSlot, instances_), gpu::storage(rayClustersSlot, clusters_)};
        for (const int slot : {batchRaysSlot, batchRaysSlot + 1, batchResultsSlot, batchResultsSlot + 1})
            args.push_back(gpu::storage(slot, graph.buffer(slot < batchResultsSlot ? "no rays" : "no results", 0)));
        std::size_t threads = 0;
        for (const RayBatch& batch : batches) {
            const int kind = static_cast<int>(batch.kind);
            data.queues[kind] = batch.queue;
            data.raysPerItem[kind] = batch.raysPerItem;
            data.stopsAtGlass |= batch.stopsAtGlass ? 1 : 0;
            args.push_back(gpu::storage(batchRaysSlot + kind, batch.rays));
            args.push_back(gpu::storage(batchResultsSlot + kind, batch.results));
            threads += std::min(batch.rays.size / sizeof(RayData), batch.likelyItems * batch.raysPerItem);
        }
        args.push_back(gpu::uniforms(rayBatchSlot, data));
        graph.traceRays(traceProgram, std::move(args) + surfaces_, std::max<std::size_t>(threads, 1));
    }

    gpu::Memory memory() const override { return gpu::Memory::Device; }

private:
    struct TopLevel {
        gpu::StructureBuilder::Structure structure;
        gpu::Version placement = 0;
    };

    void addBuild(gpu::Graph& graph) {
        const std::size_t bands = traced_->terrain ? BottomLevels::bandCountOf(*traced_->terrain->field) : 0;
        instances_ =
            graph.buffer("ray instances", (traced_->members.size() + bands + 1) * sizeof(shared::RayInstanceData));
        clusters_ = graph.buffer("ray clusters", (traced_->firstClusters.back() + 1) * sizeof(shared::RayClusterData));
        earlierLevel_ = graph.buffer("earlier top level", 4);
        // Rays read the pages by their addresses, and wait for them through this pass.
        gpu::Accesses accesses{
            .writes = {instances_, clusters_, earlierLevel_},
            .stages = VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR | VK_PIPELINE_STAGE_TRANSFER_BIT};
        std::set<std::size_t> pages;
        for (const MeshGroup& group : traced_->groups) {
            for (const auto& [mesh, page, place, transform] : group) {
                if (pages.insert(place.page).second)
                    accesses.reads.insert(accesses.reads.end(), {page.positions, page.attributes, page.indices});
            }
        }
        graph.add(accesses, gpu::uniqueVersion(),
                  [this, traced = traced_, earlier = earlier_, instances = instances_, clusters = clusters_,
                   earlierLevel = earlierLevel_](gpu::Recorder& recorder) {
                      const bool remeshed = bottoms_.update(recorder, builder_, traced->groups, traced->terrain);
                      if (remeshed) top_.placement = earlierTop_.placement = 0;
                      fill(recorder, clusters, clustersOf(recorder.device, *traced));
                      fill(recorder, instances, build(recorder, *traced, *traced->flatScene, top_));
                      instances.resource->structure = *top_.structure->handle;
                      if (earlier) {
                          build(recorder, *traced, *earlier, earlierTop_);
                          earlierLevel.resource->structure = *earlierTop_.structure->handle;
                      }
                      builder_.trim(recorder);
                  });
        graph.require(instances_);
        graph.require(earlierLevel_);
    }

    /// With the instances where `places` has them. Returns a record for each.
    std::vector<shared::RayInstanceData> build(gpu::Recorder& recorder, const TracedInstances& traced,
                                               const FlatScene& places, TopLevel& top) {
        std::vector<VkAccelerationStructureInstanceKHR> list;
        std::vector<shared::RayInstanceData> records;
        for (const TracedInstances::Entry& entry : traced.entries) {
            list.push_back(placed(bottoms_.addressOf(entry.group), traced.transformOf(entry, places), records.size(),
                                  entry.mask, entry.opaque));
            for (const Instance* member :
                 std::span(traced.members).subspan(entry.firstMember, traced.groups[entry.group].size())) {
                const glm::dmat3 axes = member->transform;
                records.push_back({axes[0], static_cast<int>(member->surface), axes[1],
                                   traced.firstClusters[entry.group], axes[2], 0});
            }
        }
        if (const std::optional<PlacedTerrain>& terrain = traced.terrain) {
            const glm::dmat3& axes = terrain->axes;
            const glm::dmat4x3 transform(axes[0], axes[1], axes[2], terrain->bounds.centre() - traced.origin);
            for (const auto& [firstRow, structure] : bottoms_.terrain()) {
                list.push_back(placed(structure->address, transform, records.size(), shared::solidMask, true));
                records.push_back({terrain->axes[0], static_cast<int>(terrain->surface), terrain->axes[1], firstRow,
                                   terrain->axes[2], 1});
            }
        }
        const gpu::Version placement = gpu::versionOfBytes(std::as_bytes(std::span(list)));
        if (std::exchange(top.placement, placement) != placement) builder_.build(recorder, list, top.structure);
        return records;
    }

    std::shared_ptr<const TracedInstances> traced_;
    std::shared_ptr<const FlatScene> earlier_;  ///< Null unless things have moved since.
    bool decodesSrgb_ = true;
    gpu::Args surfaces_;
    gpu::BufferId instances_, clusters_;  ///< The first also stands for the top level, in the graph.
    gpu::BufferId earlierLevel_;

    gpu::StructureBuilder builder_;
    BottomLevels bottoms_;
    TopLevel top_, earlierTop_;
};

}  // namespace

std::unique_ptr<RayTracer> makeDeviceTracer() { return std::make_unique<DeviceTracer>(); }

}  // namespace airlight
