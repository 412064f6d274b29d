// The diffuse light between the layers, each taken as an even sheet that reflects as much as it does.
#pragma once

#include "render/clouds/cloud_data.h"
#include "render/context/frame_params.h"

namespace airlight {

shared::CloudColumnData solveCloudColumn(const FrameParams& params);

}  // namespace airlight
