// A host's lamps and shadow maps, as the fog reads them.
#pragma once

#include "atmosphere/host_space.h"
#include "render/lights/lamp_maps.h"

namespace airlight {

/// Adds the view's lamps to the params, whose viewpoint must be set.
LampMaps addHostLamps(FrameParams& params, const AirlightView& view, const HostSpace& space);

std::array<shared::CascadeData, shared::maxBeams> hostCascadesOf(const FrameParams& params, const AirlightView& view,
                                                                 const HostSpace& space);

/// The sun, or the moon while the sun is down.
int shadowedBeamOf(const FrameParams& params);

}  // namespace airlight
