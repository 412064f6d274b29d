// The tables of the sky.
#pragma once

#include "render/context/pass_context.h"

namespace airlight {

struct SkyTables {
    gpu::Args args;         ///< For air.glsl, sky_view.glsl and aerial.glsl, and the sky's light.
    gpu::ImageId surround;  ///< The sky all round the scene, as surround.glsl maps it.
    gpu::BufferId light;    ///< Its SkyLightData.
};

/// Without clouds.
SkyTables addClearSky(const PassContext& context);

/// Adds to `args` what a surround gives: its harmonics, and its blurs for reflections.
SkyTables addSkyLight(const PassContext& context, const std::string& name, const gpu::Args& args,
                      const gpu::ImageId& surround, bool cloudy);

/// The texels of the drop-in sky's texture, in memory that the CPU can read.
gpu::BufferId addSkyTables(const PassContext& context);

}  // namespace airlight
