// Develops radiance into an 8-bit picture.
#pragma once

#include <airlight/scene.h>

#include "gpu/recorder.h"

namespace airlight {

class PostPass {
public:
    /// `size` may be larger than the radiance's.
    void record(gpu::Recorder& recorder, const gpu::Image& radiance, const Exposure& exposure,
                const RenderSettings& settings);

    const gpu::Image& display() const { return display_; }

    /// Once the commands have run.
    double ev100() const;

private:
    void shrink(gpu::Recorder& recorder, const gpu::Image& radiance);

    std::vector<gpu::Image> pyramid_;
    gpu::Buffer exposure_, exposureCopy_;
    gpu::Image display_;
};

}  // namespace airlight
