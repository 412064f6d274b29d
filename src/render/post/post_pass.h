// Develops radiance into an 8-bit picture.
#pragma once

#include <airlight/scene.h>

#include <glm/vec4.hpp>

#include "gpu/recorder.h"

namespace airlight {

class PostPass {
public:
    /// `settings.size` may be larger than the radiance's.
    void record(gpu::Recorder& recorder, const gpu::Image& radiance, const Exposure& exposure,
                const RenderSettings& settings);

    /// With the exposure and the glare of the whole picture, which record() saw last. `part` is the tile's corner and
    /// size, from 0 to 1.
    void recordTile(gpu::Recorder& recorder, const gpu::Image& radiance, const Exposure& exposure,
                    RenderSettings settings, glm::vec4 part);

    const gpu::Image& display() const { return display_; }

    /// Once the commands have run.
    double ev100() const;

private:
    void shrink(gpu::Recorder& recorder, const gpu::Image& radiance);
    gpu::Binding upload(gpu::Recorder& recorder, const Exposure& exposure, glm::vec4 part) const;
    void develop(gpu::Recorder& recorder, const gpu::Image& radiance, const gpu::Binding& post, ToneMap toneMap,
                 const RenderSettings& settings);

    std::vector<gpu::Image> pyramid_;
    gpu::Buffer exposure_, exposureCopy_;
    gpu::Image display_;
};

}  // namespace airlight
