// A stage's materials, as shading reads them.
#pragma once

#include "assets/stage.h"
#include "render/shading/material_data.h"

namespace airlight {

/// In the order of the G-buffer's material numbers. What follows the exposure is black while that is automatic.
std::vector<shared::MaterialData> materialDataOf(const Scene& scene, const Stage& stage);

/// Whether any surface's luminance depends on the exposure.
bool followsExposure(const Scene& scene, const Stage& stage);

}  // namespace airlight
