// The clouds' shadows, their light on the scene, and their picture.
#pragma once

#include "render/sky/sky_pass.h"

namespace airlight {

/// With its clouds, if it has any.
SkyTables addSky(const PassContext& context);

/// For addCompose(). `inputs` are the sky's and the distances.
gpu::Args addCloudPicture(const PassContext& context, const gpu::Args& inputs);

}  // namespace airlight
