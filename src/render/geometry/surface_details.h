// What the G-buffer gains after the meshes: water, the faces of lamps, and what is laid on from above.
#pragma once

#include "render/geometry/gbuffer_pass.h"

namespace airlight {

/// What a picture's surfaces have beside their meshes and materials.
struct SurfaceDetails {
    Surface ground;
    double pattern = 0;
    bool anyWet = false;
    std::vector<Light> areaLights{};  ///< Their materials follow the water's.
    int waterMaterial = 0;
};

/// For pixel_surface.glsl and water.glsl. `materials` is the table's.
gpu::Args addSurfaceDetails(const PassContext& context, const GpuScene& scene, const SurfaceDetails& details,
                            const GBuffer& gbuffer, const gpu::Args& materials);

}  // namespace airlight
