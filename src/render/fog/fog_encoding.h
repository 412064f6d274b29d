// Turns a setting's fogs into what the shaders read.
#pragma once

#include "render/fog/fog_data.h"
#include "render/medium/setting.h"

namespace airlight {

/// The bits of Features::fogKinds.
int fogKindsOf(const std::vector<Fog>& fogs);

/// Padded to shared::maxFogs.
std::vector<shared::FogData> fogDataOf(const Setting& setting);

shared::ClassicFogData classicFogDataOf(const Setting& setting);
shared::FroxelGridData froxelGridOf(const Setting& setting);

}  // namespace airlight
