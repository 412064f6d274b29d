// A scene's lights, worked out into what the passes take.
#pragma once

#include "assets/stage.h"
#include "render/lights/lamp_maps.h"

namespace airlight {

/// Fills in the beams, lamps and profiles.
void addLights(Setting& setting, const Scene& scene, const Stage& stage, AssetLibrary& library);

/// Shares the lights out among settings that can each shadow all of theirs, and whose mean is the whole picture.
std::vector<Setting> inBatches(const Setting& setting);

/// Turns the beams past shared::maxBeams into lamps, which cast no shadows.
void limitBeams(Setting& setting);

void addLightFeatures(Setting& setting, const LampMaps& maps);

}  // namespace airlight
