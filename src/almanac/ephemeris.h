// Where the sun, the moon and the stars stand, by ERFA.
#pragma once

#include <airlight/almanac.h>

#include "optics/magnitudes.h"

namespace airlight::almanac {

/// Seconds since 1970 began in UTC, which stands for UT1.
using Instant = double;

constexpr double hour = 3600, day = 24 * hour;

/// The sun's geometric elevation when its upper limb is seen on a level horizon.
constexpr double risingElevation = -0.8333;

struct Observer {
    double latitude = 0, longitude = 0, altitude = 0;
    AlmanacOptions air;
};

SkyPosition sunAt(const Observer& observer, Instant instant);

struct MoonState {
    SkyPosition position;
    double phase = 1;  ///< The share of its disc that is lit.
    bool waxes = false;
};

MoonState moonAt(const Observer& observer, Instant instant);

/// The refracted elevation for pictures. An almanac's refraction ends at once when a body sets; this one fades.
double picturedElevation(const Observer& observer, double geometricElevation);

/// From the axes of star catalogues to east, up and south.
glm::dmat3 localFromCelestial(const Observer& observer, Instant instant);

}  // namespace airlight::almanac
