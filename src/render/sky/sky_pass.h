// The tables of the sky.
#pragma once

#include "render/context/pass_context.h"

namespace airlight {

struct SkyTables {
    gpu::Args args;         ///< For air.glsl, sky_view.glsl and aerial.glsl, and the sky's light.
    gpu::ImageId surround;  ///< The clear sky all round the scene, as surround.glsl maps it.
};

SkyTables addSky(const PassContext& context);

}  // namespace airlight
