// The whole frame: every pass, in order.
#pragma once

#include "render/gi/cache_lighting.h"
#include "render/scene_params.h"
#include "render/transparency/transparency_pass.h"

namespace airlight {

struct FrameImages {
    Composed composed;
    Shaded shaded;
    Transparency transparency;
};

/// One sample of a picture.
struct SampleParams {
    int index = 0;  ///< Sample 0 starts afresh; later ones must be of the same picture.
    CacheStore::Lag lag = CacheStore::Lag::None;
    std::size_t layersToPeel = ~std::size_t{0};
};

/// All that lasts from frame to frame.
class FrameState {
public:
    explicit FrameState(TextureBudget textures) : scene_(std::move(textures)) {}

    /// Declares the passes that add a sample to the running means.
    FrameImages addSample(const World& world, const PictureParams& picture, SampleParams sample);

    /// Whether the last sample's bounced light was that of a slightly older scene.
    bool lags() const { return lags_; }

    gpu::Graph graph;

private:
    const DeviceCache* updateCache(const World& world, const FrameParams& params, SampleParams sample);

    GpuScene scene_;
    std::shared_ptr<const TracedGeometry> traced_;
    std::array<CacheStore, 3> caches_;  ///< An editor goes from one quality to the next and back, so each has its own.
    const DeviceCache* cache_ = nullptr;
    bool lags_ = false;
};

}  // namespace airlight
