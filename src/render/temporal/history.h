// What a moving picture keeps of its last frame, and how much of it the next may trust.
#pragma once

#include "render/context/pass_context.h"
#include "render/shaderlib/material_data.h"
#include "world/world.h"

namespace airlight {

struct FrameSnapshot {
    FrameParams params;
    std::vector<shared::MaterialData> materials;
    std::shared_ptr<const FlatScene> flatScene;
    std::uint64_t generation = 0;
};

/// How many frames' light may be averaged, if they all differ as these two do. It is 1 after a jump.
double framesToAverage(const FrameSnapshot& before, const FrameSnapshot& now);

/// The G-buffer's motion, for motionSlot.
gpu::Arg addMotion(const PassContext& context, const gpu::Args& gbuffer, const FrameSnapshot& before,
                   const FrameSnapshot& now);

/// `picture`, with the share `kept` of `history`, which is reprojected if there is `motion`. With no share, `history`
/// may be unset.
gpu::ImageId addTemporalResolve(const PassContext& context, const gpu::ImageId& picture, const gpu::ImageId& history,
                                double kept, const std::optional<gpu::Arg>& motion);

}  // namespace airlight
