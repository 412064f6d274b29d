// Fits the froxels to a picture. There is no range to set: they reach as far as the fog does.
#pragma once

#include "render/context/frame_params.h"
#include "render/fog/fog_data.h"

namespace airlight {

shared::FroxelGridData froxelGridOf(const FrameParams& params);

}  // namespace airlight
