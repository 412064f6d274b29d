// What the sky and the fog need worked out, whoever draws the surfaces.
#pragma once

#include "render/context/frame_params.h"

namespace airlight {

/// Orders the fogs, turns the beams past shared::maxBeams into lamps, and decides on `airShafts`.
void settleMedium(FrameParams& params);

}  // namespace airlight
