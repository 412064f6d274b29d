// A host's lamps and shadow maps, as the fog reads them.
#pragma once

#include "atmosphere/host_space.h"
#include "render/lights/lamp_maps.h"

namespace airlight {

/// Adds the view's lamps to the setting, whose viewpoint must be set.
LampMaps addHostLamps(Setting& setting, const AirlightView& view, const HostSpace& space);

std::array<shared::CascadeData, shared::maxBeams> hostCascadesOf(const Setting& setting, const AirlightView& view,
                                                                 const HostSpace& space);

}  // namespace airlight
