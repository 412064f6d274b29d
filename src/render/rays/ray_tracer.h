// The one way in which passes trace rays: in batches, from buffer to buffer.
#pragma once

#include "render/geometry/gpu_scene.h"
#include "render/rays/ray_data.h"
#include "trace/traced_geometry.h"

namespace airlight {

struct RayBatch {
    enum class Kind : std::uint8_t {
        Nearest,     ///< Gives a shared::HitData for each ray.
        Visibility,  ///< Gives a vec4, whose RGB is what surfaces leave of a light.
    };

    Kind kind = Kind::Nearest;
    gpu::BufferId rays, results;
    gpu::BufferId queues;  ///< Of shared::QueueData.
    int queue = 0;         ///< Its count, times `raysPerItem`, is how many rays there are.
    int raysPerItem = 1;
    Vec3 eye{0};
    std::size_t likelyItems = std::size_t{1} << 30U;  ///< A device gives about so many a thread of their own.
    bool stopsAtGlass = false;                        ///< Solid and frosted glass are never passed.
    bool earlier = false;  ///< The rays meet the scene where update() said that it lay earlier.
};

/// Rays meet both sides of all that casts shadows, but not the ground.
class RayTracer {
public:
    RayTracer() = default;
    RayTracer(const RayTracer&) = delete;
    RayTracer& operator=(const RayTracer&) = delete;
    virtual ~RayTracer() = default;

    /// Before each frame's first batch, and after `scene` has been updated. `earlier` is the geometry that the radiance
    /// cache was built from, which lags while things move.
    virtual void update(gpu::Graph& graph, const GpuScene& scene, std::shared_ptr<const TracedGeometry> geometry,
                        std::shared_ptr<const TracedGeometry> earlier) = 0;

    /// At most one batch of each kind, alike in queues, eye and time. Each call takes as long as its slowest ray, so
    /// two cost little more than one.
    virtual void trace(gpu::Graph& graph, const std::vector<RayBatch>& batches) const = 0;

    /// Where a batch's buffers must lie.
    virtual gpu::Memory memory() const = 0;
};

/// On the CPU, over mapped memory.
std::unique_ptr<RayTracer> makeEmbreeTracer();

/// With ray-tracing pipelines, which the device must have enabled.
std::unique_ptr<RayTracer> makeDeviceTracer();

}  // namespace airlight
