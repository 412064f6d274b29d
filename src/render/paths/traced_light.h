// The bounced light of the opaque surfaces, from paths that start at the G-buffer.
#pragma once

#include "render/paths/fog_checks.h"

namespace airlight {

/// What one frame's gathered light leaves to the next.
struct GatherHistory {
    gpu::ImageId light{}, places{};
    glm::ivec2 pick{0};
};

struct Gathered {
    gpu::Args args;  ///< For lookups.glsl.
    GatherHistory history{};
};

/// `directLights` is the tree of the lights that shading leaves to rays. In a moving picture, the light is the
/// mean of at most `mostFrames`. Whatever that is, `before` is left as it is. Any `checks` are traced with it.
Gathered addGather(const PassContext& context, const PathInputs& scene, const gpu::Args& directLights,
                   const GatherHistory& before, std::optional<double> mostFrames, const FogChecks* checks);

}  // namespace airlight
