// A scene's lights, worked out into what the passes take.
#pragma once

#include "assets/stage.h"
#include "render/lights/lamp_maps.h"

namespace airlight {

/// Fills in the beams, lamps, profiles and firmament.
void addLights(Setting& setting, const Scene& scene, const Stage& stage, AssetLibrary& library);

/// Shares the lights out among settings that can each shadow all of theirs, and whose mean is the whole picture.
std::vector<Setting> inBatches(const Setting& setting);

}  // namespace airlight
