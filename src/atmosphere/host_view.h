// One of a host's views, from frame to frame.
#pragma once

#include "atmosphere/host_data.h"
#include "atmosphere/host_probes.h"
#include "atmosphere/host_sky_maps.h"
#include "atmosphere/host_space.h"
#include "render/overlay/overlay.h"

namespace airlight {

/// All of a view that can be refused, worked out before anything is recorded.
struct ViewPlan {
    /// `begun` has the sky, beams and fogs.
    ViewPlan(FrameParams begun, const AirlightView& view, HostSpace space);

    void requireImages(const AirlightImages& images) const;

    FrameParams params;
    LampMaps lampMaps;
    OverlayShadows shadows;
    bool hasCascades;
    shared::HostData data{};
    std::optional<HostProbes> probes;
    HostSkyMaps skyMaps;
};

class HostView {
public:
    /// `slot` is the frame's place among those in flight.
    AirlightResources prepare(gpu::Recorder& recorder, gpu::Pipelines& pipelines, ViewPlan next, std::size_t slot);
    void record(gpu::Recorder& recorder, const AirlightImages& images);

    /// The slot's frame has finished.
    void collect(std::size_t slot);

    std::optional<ViewPlan> plan;  ///< Between prepare() and record().
    std::optional<AirlightLight> light;
    int idleFrames = 0;

private:
    struct Copy {
        gpu::BufferId buffer;
        bool pending = false;
    };

    gpu::Graph graph_;
    gpu::ImageId fog_;
    std::map<std::size_t, Copy> copies_;
};

}  // namespace airlight
