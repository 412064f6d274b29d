// What a [place] does to a scene.
#pragma once

#include <airlight/daylight.h>

#include "almanac/locality.h"

namespace airlight {

/// Of a scene whose place is settled.
inline double altitudeOf(const Scene& scene) { return scene.place ? scene.place->altitude.value_or(0) : 0; }

/// With an HDRI's centre turned to true north.
Sky turnedSky(const Scene& scene);

/// Looks up the city, and writes out the time's sun and moon and the weather's haze. `weather` may be null.
/// Returns what it says of the sky, if the scene asks for that.
std::optional<almanac::SkyReport> settlePlace(Scene& scene, const almanac::Weather* weather);

}  // namespace airlight
