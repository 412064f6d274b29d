// Turns radiance into an 8-bit picture: bloom, metering, tone map and dither.
#pragma once

#include <airlight/scene.h>

#include <glm/vec4.hpp>

#include "gpu/graph.h"
#include "optics/grade.h"

namespace airlight {

/// What is measured over the whole picture.
struct Metered {
    gpu::ImageId bloom;
    int bloomLevels = 0;
    gpu::BufferId exposure, exposureCopy;

    /// Once the commands have run.
    double ev100() const { return exposureCopy.mapped<glm::vec4>().front().y; }
};

Metered addMetering(gpu::Graph& graph, const gpu::ImageId& radiance, const Exposure& exposure);

/// `settings.size` may be larger than the radiance's. `part` is the radiance's corner and size within the picture that
/// was metered, from 0 to 1.
gpu::ImageId addToneMap(gpu::Graph& graph, const gpu::ImageId& radiance, const Metered& metered,
                        const Exposure& exposure, const RenderSettings& settings,
                        const std::shared_ptr<const ColorLut>& lut = {}, glm::vec4 part = {0, 0, 1, 1});

}  // namespace airlight
