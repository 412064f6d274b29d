// Depth of field. Each sample looks through another point of the lens, and a blur fills in what they leave.
#pragma once

#include "render/context/pass_context.h"

namespace airlight {

/// On the unit disc. The samples spiral out from its middle.
Vec2 lensPointOf(int sample, int samples);

/// From 0 to 1, through the time for which the shutter is open. The first is in its middle.
double shutterShareOf(int sample, int samples);

/// `picture` is the mean up to `sample`. `gbuffer` has that sample's distances.
gpu::ImageId addDefocus(const PassContext& context, const gpu::Args& gbuffer, const gpu::ImageId& picture, int sample,
                        int samples);

}  // namespace airlight
