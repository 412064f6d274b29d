// The air's coefficients at four wavelengths, and the way from those to Rec.709.
#pragma once

#include "render/medium/setting.h"
#include "render/sky/sky_data.h"

namespace airlight {

shared::AirData airDataOf(const Setting& setting);

}  // namespace airlight
