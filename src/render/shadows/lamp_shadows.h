// The lamps' shadow maps.
#pragma once

#include "render/lights/lamp_maps.h"
#include "render/shadows/shadow_maps.h"

namespace airlight {

gpu::Args addLampShadows(const PassContext& context, const Casters& casters, const LampMaps& wanted);

}  // namespace airlight
