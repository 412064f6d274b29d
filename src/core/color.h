// Colorimetry in linear Rec.709.
#pragma once

#include "core/math.h"

namespace airlight {

Vec3 rgbFromXyz(Vec3 xyz);
Vec3 xyzFromRgb(Vec3 rgb);

/// The CIE 1931 observer, by the multi-lobe fit of Wyman, Sloan and Shirley (2013).
Vec3 colorMatching(double nanometres);

/// Planck's law, up to a constant.
double blackBody(double nanometres, double kelvin);

/// A black body's colour at luminance 1, clipped to the gamut.
Vec3 colorOfTemperature(double kelvin);

/// Bradford adaptation that makes a black body of `kelvin` look like one of 6500 K.
glm::dmat3 whiteBalance(double kelvin);

/// The black body nearest in colour to sunlight above the air.
constexpr double sunTemperature = 5900;

}  // namespace airlight
