// Lights that are not among the frame's beams.
#pragma once

#include "render/lights/lamp_data.h"
#include "render/medium/setting.h"

namespace airlight {

/// Points, spots, and the parallel lights past the first shared::maxBeams.
std::vector<shared::LampData> lampDataOf(const Illumination& lights, const Setting& setting);

}  // namespace airlight
