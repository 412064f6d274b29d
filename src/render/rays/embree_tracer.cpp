#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include "render/rays/ray_tracer.h"
#include "trace/passage.h"

namespace airlight {
namespace {

shared::HitData dataOf(const SurfacePoint& point, const RayHit& hit, Vec3 weight) {
    const auto& textures = point.surface->textures;
    return {weight * point.coverage,
            static_cast<float>(hit.distance),
            point.normal,
            static_cast<float>(point.roughness),
            point.faceNormal,
            static_cast<float>(point.metallic),
            point.color,
            (shared::groundMaterial + 1 + static_cast<int>(hit.instance->surface)) |
                (!point.front && point.surface->refracts() ? shared::backFaceBit : 0),
            textures[EmissionMap].bitmap ? point.emission : point.specular,
            static_cast<float>(point.transmission)};
}

shared::HitData nearestAlong(const TracedGeometry& geometry, const Ray& ray, double far, double chance,
                             bool stopsAtGlass) {
    const auto pointAt = [&](const RayHit& hit) { return surfaceAt(geometry.rays, *geometry.flatScene, ray, hit); };
    const RayHit wall = geometry.rays.intersect(ray, Solidity::Solid, 0, far);
    Vec3 weight(1);
    Absorber absorber;
    for (RayHit pane{0};;) {
        pane = geometry.rays.intersect(ray, Solidity::Porous, nextAfter(pane), glm::min(wall.distance, far));
        if (pane.instance == nullptr) break;
        const SurfacePoint point = pointAt(pane);
        if (stopsAtGlass && point.coverage > 0 && point.surface->bendsLight()) return dataOf(point, pane, weight);
        const Vec3 through = passageAt(point, ray.direction);
        weight *= absorber.cross(point, pane.distance);
        if (chance >= largest(through)) return dataOf(point, pane, weight / (1 - largest(through)));
        chance /= largest(through);
        weight *= through / largest(through);
    }
    weight *= absorber.endAt(glm::min(wall.distance, far));
    return wall.instance != nullptr ? dataOf(pointAt(wall), wall, weight) : shared::HitData{weight, -1};
}

void traceBatch(const TracedGeometry& geometry, const RayBatch& batch) {
    const std::span<const shared::RayData> rays = batch.rays.mapped<const shared::RayData>();
    const int count = batch.raysPerItem * batch.queues.mapped<const shared::QueueData>()[batch.queue].count;
    const std::span<shared::HitData> hits = batch.results.mapped<shared::HitData>();
    const std::span<glm::vec4> visibilities = batch.results.mapped<glm::vec4>();
    tbb::parallel_for(tbb::blocked_range(0, count, 256), [&](const tbb::blocked_range<int>& range) {
        for (int i = range.begin(); i < range.end(); ++i) {
            const auto [origin, far, direction, chance] = rays[i];
            const Ray ray{batch.eye + Vec3(origin), direction};
            // This also keeps what is not a number from Embree.
            const bool traced = far > 0 && glm::dot(origin, origin) < 1e30F && glm::dot(direction, direction) > 0.5F;
            if (batch.kind == RayBatch::Kind::Nearest) {
                hits[i] = traced ? nearestAlong(geometry, ray, far, chance, batch.stopsAtGlass)
                                 : shared::HitData{glm::vec3(1), -1};
            } else if (!traced) {
                visibilities[i] = glm::vec4(1);
            } else {
                const bool blocked = geometry.rays.blocks(ray, far);
                visibilities[i] = {blocked ? Vec3(0) : passageAlong(geometry.rays, *geometry.flatScene, ray, far), 0};
            }
        }
    });
}

class EmbreeTracer : public RayTracer {
public:
    void update(gpu::Graph& /*graph*/, const GpuScene& /*scene*/, std::shared_ptr<const TracedGeometry> geometry,
                std::shared_ptr<const TracedGeometry> earlier) override {
        earlier_ = std::move(earlier);
        geometry_ = std::move(geometry);
    }

    void trace(gpu::Graph& graph, const std::vector<RayBatch>& batches) const override {
        gpu::Accesses accesses{{batches.front().queues}};
        for (const RayBatch& batch : batches) {
            accesses.reads.push_back(batch.rays);
            accesses.writes.push_back(batch.results);
        }
        graph.host(accesses, gpu::uniqueVersion(),
                   [geometry = batches.front().earlier ? earlier_ : geometry_, batches] {
                       for (const RayBatch& batch : batches) traceBatch(*geometry, batch);
                   });
    }

    gpu::Memory memory() const override { return gpu::Memory::Readback; }

private:
    std::shared_ptr<const TracedGeometry> geometry_, earlier_;
};

}  // namespace

std::unique_ptr<RayTracer> makeEmbreeTracer() { return std::make_unique<EmbreeTracer>(); }

}  // namespace airlight
