// The sky of a weather file's hour.
#pragma once

#include "almanac/weather.h"

namespace airlight {

/// A standard sky gets the file's lux. An atmosphere without clouds gets its clouds, and a sun that puts the file's
/// lux on the ground at `site`. `hazeDepth` is the optical depth of the file's haze overhead. The scene's place must be
/// settled.
void addWeatherSky(Scene& scene, const almanac::SkyReport& report, Vec3 site, double hazeDepth);

}  // namespace airlight
