// Paths from the fog, which tell how far off the radiance cache's light is there.
#pragma once

#include "render/paths/wavefront.h"

namespace airlight {

class FogChecks {
public:
    /// `emitters` is their light tree. `before` is the last frame's result, and `frames` how many may be averaged.
    FogChecks(const PassContext& context, const PathInputs& scene, gpu::Args emitters, gpu::ImageId before,
              double frames);

    /// Before and after a wave of this grid's paths is traced.
    void start(const Wave& wave) const;
    void end(const Wave& wave, const gpu::BufferId& visibilities) const;

    PathGrid grid;
    gpu::ImageId result;

private:
    gpu::Arg startsOf(const Wave& wave) const;

    gpu::Graph& graph_;
    gpu::Args emitters_;
    gpu::ImageId before_;
    float kept_;
};

}  // namespace airlight
