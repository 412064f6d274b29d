// The air's coefficients at four wavelengths, and the way from those to Rec.709.
#pragma once

#include "render/context/frame_params.h"
#include "render/sky/sky_data.h"

namespace airlight {

/// Mountains shade the aerosol among them. Up to this height it is left to the bounced light, and out of its sky.
std::optional<double> lowHazeTopOf(const FrameParams& params);

/// The heights at which the clouds' shadows and light are tabulated, from the lowest up.
std::vector<double> cloudLevelsOf(const FrameParams& params);

shared::AirData airDataOf(const FrameParams& params);

}  // namespace airlight
