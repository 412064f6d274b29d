// Lights that are not among the frame's beams.
#pragma once

#include "render/context/pass_context.h"
#include "render/lights/lamp_maps.h"

namespace airlight {

/// The lamps as the device reads them, with positions measured from `origin`.
std::vector<shared::PunctualLightData> lampDataOf(const FrameParams& params, const LampMaps& maps, Vec3 origin);

/// For lamps.glsl, which also needs the lamps' shadow maps. The table holds `count` lamps from `first` on.
gpu::Args addLampTable(const PassContext& context, const std::string& name,
                       const std::vector<shared::PunctualLightData>& all, const LampMaps& maps, std::size_t first,
                       std::size_t count);

inline bool glowsInFog(const Light& lamp) { return lamp.kind != LightKind::Directional && lamp.fogGain > 0; }

}  // namespace airlight
