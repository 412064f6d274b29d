// The bounced light of the opaque surfaces, from paths that start at the G-buffer.
#pragma once

#include "render/paths/wavefront.h"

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

/// `directLights` is the tree of the lights that shading leaves to rays. The light is the mean of at most `mostFrames`.
/// Whatever that is, `before` is left as it is.
Gathered addGather(const PassContext& context, const PathInputs& scene, const gpu::Args& directLights,
                   const GatherHistory& before, double mostFrames);

/// For fog_bounce.comp: what paths from the fog in view find, beside what the probes hold. `emitters` is their light
/// tree.
gpu::ImageId addFogChecks(const PassContext& context, const PathInputs& scene, const gpu::Args& emitters,
                          const gpu::ImageId& before, double frames);

}  // namespace airlight
