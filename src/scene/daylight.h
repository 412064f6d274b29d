// What a [place] does to a scene.
#pragma once

#include "almanac/locality.h"

namespace airlight {

inline bool hasTime(const Scene& scene) { return scene.place && !scene.place->time.empty(); }
inline double northOf(const Scene& scene) { return scene.place ? scene.place->north : 0; }

/// Of a scene whose place is settled.
inline double altitudeOf(const Scene& scene) { return scene.place ? scene.place->altitude.value_or(0) : 0; }

/// With an HDRI's centre turned to true north.
Sky turnedSky(const Scene& scene);

/// Looks up the city, and writes out the time's sun and moon and the weather's haze. `weather` may be null.
void settlePlace(Scene& scene, const almanac::Weather* weather);

/// The keys that hold the sun or the moon away from where the time puts it.
std::vector<std::string> keysAgainstTime(const Scene& scene);

/// Clears those, and their keyframes.
void followTime(Scene& scene);

}  // namespace airlight
