// What the sky and the fog need worked out, whoever draws the surfaces.
#pragma once

#include "render/medium/setting.h"

namespace airlight {

/// Orders the fogs, turns the beams past shared::maxBeams into lamps, and sets the features of the view, air, lights
/// and fog. The features `indirect` and `probes` must be set.
void planMedium(Setting& setting);

}  // namespace airlight
