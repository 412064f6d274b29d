// Keeps a radiance cache for the scene. While edits follow one another, the next is built beside the frames, and the
// last goes on serving.
#pragma once

#include <chrono>
#include <future>

#include "render/context/pass_context.h"
#include "render/gi/cache/radiance_cache.h"
#include "trace/traced_geometry.h"

namespace airlight {

/// Its own rays resolve noise and grids, which paths do not, and are smoother with no walls or lamps.
bool cacheChecksItsFog(const FrameParams& params);

/// All that a cache is built from.
struct CacheInputs {
    CacheInputs(const FrameParams& params, std::shared_ptr<const TracedGeometry> traced);

    std::shared_ptr<const TracedGeometry> geometry;
    std::optional<GroundPlane> ground;
    std::vector<gi::TurningFog> fogs;
    std::optional<Shading> shading;
    gi::Region region;
    gi::Budget budget;
    bool bounces;
    bool keepsMap;  ///< For rays that end at its surfels.

    bool operator==(const CacheInputs&) const = default;
};

struct BuiltCache {
    explicit BuiltCache(CacheInputs from);

    CacheInputs inputs;
    gi::TracedScene scene;
    gi::Emitters emitters;
    gi::RadianceCache cache;  ///< Its tables go to the device.
    Vec3 origin;
    std::vector<glm::vec4> places;  ///< Each surfel's position from there, and its normal. They go to the device too.
};

struct DeviceCache {
    std::shared_ptr<const BuiltCache> built;
    gpu::ImageId surfels, surfelLinks, probeLinks, emitted, hanging, smoothing, cells;
    gpu::BufferId places;
};

class CacheStore {
public:
    enum class Lag : std::uint8_t { None, Allowed };

    const DeviceCache& update(gpu::Graph& graph, CacheInputs wanted, Lag lag);

    /// The next update() takes it, if it is the one that is wanted.
    void offer(std::shared_ptr<BuiltCache> built) { offered_ = std::move(built); }

    /// Whether update() gave an older cache than was wanted.
    bool lags() const { return lags_; }

private:
    using Clock = std::chrono::steady_clock;

    void adopt(gpu::Graph& graph, const std::shared_ptr<BuiltCache>& built);
    void buildBeside(CacheInputs inputs);

    DeviceCache current_;
    std::shared_ptr<BuiltCache> offered_;
    bool lags_ = false;
    std::optional<CacheInputs> awaited_;  ///< Unset if nobody wants what is being built.
    std::future<std::pair<std::shared_ptr<BuiltCache>, Clock::time_point>> building_;
    Clock::time_point nextBuild_;
};

}  // namespace airlight
