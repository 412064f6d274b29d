// The whole frame: every pass, in order.
#pragma once

#include "render/gi/cache_lighting.h"
#include "render/paths/light_tree.h"
#include "render/paths/traced_light.h"
#include "render/scene_params.h"
#include "render/temporal/history.h"
#include "render/transparency/transparency_pass.h"

namespace airlight {

struct FrameImages {
    gpu::ImageId radiance;  ///< To show. In a still it is the running mean.
    Composed composed;
    Shaded shaded;
    Transparency transparency;
};

/// One sample of a picture.
struct SampleParams {
    int index = 0;  ///< Sample 0 starts afresh; later ones must be of the same picture.
    CacheStore::Lag lag = CacheStore::Lag::None;
    std::size_t layersToPeel = ~std::size_t{0};
    bool live = false;  ///< It belongs to a moving picture, and may build on the frames before.
};

/// All that lasts from frame to frame.
class FrameState {
public:
    FrameState(const gpu::Device& device, TextureBudget textures)
        : scene_(device, std::move(textures)), tracer_(device.rayTracing ? makeDeviceTracer() : makeEmbreeTracer()) {}

    /// A cache that was built ahead, for the first sample in this quality.
    void offer(Quality quality, std::shared_ptr<BuiltCache> built);

    /// Declares the passes that add a sample to the running means.
    FrameImages addSample(const World& world, const PictureParams& picture, SampleParams sample);

    /// Whether the last sample's bounced light was that of a slightly older scene.
    bool lags() const { return lags_; }

    gpu::Graph graph;

private:
    struct History {
        std::optional<FrameSnapshot> snapshot{};
        GatherHistory gathered{};
        gpu::ImageId fogChecks{};
        gpu::ImageId shown{};
        gpu::ImageId edited{};  ///< What the first sample after the last edit showed, if it built on earlier ones.
        int frames = 0;
        int frameNumber = 0;  ///< Of that sample.
    };

    /// How a sample uses the history.
    struct Reuse {
        double frames = 1;
        std::optional<FrameSnapshot> before{};
    };

    struct Traced {
        gpu::Args surfaces;
        gpu::ImageId fogChecks{};
    };

    Reuse advanceHistory(const World& world, const PictureParams& picture, SampleParams sample);
    PathInputs addPathInputs(const PassContext& context, const LampMaps& lampMaps, const PictureParams& picture,
                             const gpu::Args& surfaces, const gpu::ImageId& surround);
    Traced addTracedLight(const PassContext& context, const PathInputs& scene, double frames);
    gpu::ImageId addShown(const PassContext& context, const gpu::ImageId& mean, int samples, double frames,
                          const std::optional<gpu::Arg>& motion);
    const DeviceCache* updateCache(const World& world, const FrameParams& params, SampleParams sample);

    GpuScene scene_;
    std::unique_ptr<RayTracer> tracer_;
    std::shared_ptr<const TracedGeometry> traced_;
    std::shared_ptr<const Emitters> emitters_;
    History history_;
    std::array<CacheStore, 3> caches_;  ///< An editor goes from one quality to the next and back, so each has its own.
    const DeviceCache* cache_ = nullptr;
    bool lags_ = false;
    bool indoors_ = false;
};

}  // namespace airlight
