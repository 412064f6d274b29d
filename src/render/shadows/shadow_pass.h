// Cascaded shadow maps for directional lights, and the shadows of lamps and terrain.
#pragma once

#include "render/shadows/cascade_fit.h"
#include "render/shadows/lamp_shadows.h"

namespace airlight {

/// For visibility.glsl, lamps.glsl and soft_shadow.glsl.
struct Shadows {
    gpu::Args all;
    gpu::Args ofLamps;  ///< These do not depend on the camera.
};

Shadows addShadows(const PassContext& context, const World& world, const GpuScene& scene, VisibleRange visible,
                   const LampMaps& lampMaps);

}  // namespace airlight
