// Bounced light: lights the web, and looks it up for surfaces and fog.
#pragma once

#include <array>

#include "render/fog/fog_pass.h"
#include "render/indirect/web_store.h"

namespace airlight {

class BouncePass {
public:
    /// record() does this too. In a submission of its own, the uploads are gone before the frame's images are made.
    void weave(gpu::Recorder& recorder, const Setting& setting, const std::shared_ptr<const Stage>& stage);

    /// `light` holds the bindings of the sky, the medium, the lamps and the shadows.
    void record(const Frame& frame, const std::shared_ptr<const Stage>& stage, const gpu::Bindings& light,
                const gpu::Image& surround, const gpu::Bindings& gbuffer);

    /// For probes.glsl and lookups.glsl. They last for the frame.
    gpu::Bindings bindings() const;

    /// Unset if the frame has no web.
    std::optional<FogPass::Bounced> fogLight(const Frame& frame) const;

private:
    void lightSites(const Frame& frame, const WebStore& web, const gpu::Bindings& light, const gpu::Image& surround);
    void lightProbes(const Frame& frame, const WebStore& web);
    void addPixelRays(const Frame& frame, const web::PixelRays& rays);
    void checkFog(const Frame& frame, const web::FogRays& rays, const gpu::Bindings& light);
    gpu::Bindings probes() const;

    std::shared_ptr<const TracedStage> traced_;

    /// An editor goes from one quality to the next and back, so each keeps its own.
    std::array<WebStore, 3> webs_;
    const gpu::Image* cells_ = nullptr;

    Memo<std::tuple<std::vector<Light>, std::vector<PlacedFog>, Quality>> lampInputs_;
    Memo<std::tuple<std::vector<Beam>, Sky, double, std::shared_ptr<const Panorama>>> skyInputs_;
    gpu::BufferRange data_;
    gpu::Image fromLamps_, glows_, spareGlows_, probes_, spareProbes_, lookups_, noCells_;
    gpu::Image pixelLinks_, findings_, pixelSums_, pixelMeans_, spareLookups_, fogLinks_, fogPoints_, fogChecks_;
};

}  // namespace airlight
