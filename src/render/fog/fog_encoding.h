// Turns a setting's fogs into what the shaders read.
#pragma once

#include "render/fog/fog_data.h"
#include "render/fog/volume_atlas.h"
#include "render/medium/setting.h"

namespace airlight {

/// Sets the features that say which kinds of fog there are.
void addFogFeatures(Setting& setting);

std::vector<shared::FogData> fogDataOf(const Setting& setting, const VolumeAtlas& atlas);

shared::ClassicFogData classicFogDataOf(const Setting& setting);

}  // namespace airlight
