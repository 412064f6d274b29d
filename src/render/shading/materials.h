// A flat scene's materials, as shading reads them.
#pragma once

#include "render/geometry/surface_details.h"
#include "render/shaderlib/material_data.h"

namespace airlight {

struct MaterialTable {
    std::vector<shared::MaterialData> data;  ///< In the order of the G-buffer's material numbers.
    int kinds = 0;                           ///< Of all that are in use.
    SurfaceDetails details{};
    bool smoothPanes = false;
};

/// What follows the exposure is black while that is automatic.
MaterialTable materialTableOf(const Scene& scene, const World& world);

/// Whether any surface's luminance depends on the exposure.
bool followsExposure(const Scene& scene, const FlatScene& flatScene);

}  // namespace airlight
