// Ambient occlusion from the G-buffer.
#pragma once

#include "render/context/pass_context.h"

namespace airlight {

/// For occlusion.glsl. `inputs` are the G-buffer and the bounced light.
gpu::Arg addAmbientOcclusion(const PassContext& context, const gpu::Args& inputs);

}  // namespace airlight
