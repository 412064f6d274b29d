// The moon's face and the stars, as the surfaces of the sky.
#pragma once

#include "render/context/pass_context.h"

namespace airlight {

/// The sky's pixels of `surfaces` must be black.
void addStars(const PassContext& context, const gpu::ImageId& distances, const gpu::ImageId& surfaces);

}  // namespace airlight
