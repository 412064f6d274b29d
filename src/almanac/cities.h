// The GeoNames list of towns over 15,000 people, read from where libtimezonemap-data installs it.
#pragma once

#include <string>
#include <string_view>

namespace airlight::almanac {

struct City {
    std::string name;  ///< With its region and country.
    double latitude = 0, longitude = 0, altitude = 0;
    std::string zone;
};

/// "Oslo", "Paris, FR" or "Springfield, Illinois". Fails with the choices if several match.
City findCity(std::string_view text);

City nearestCity(double latitude, double longitude);

}  // namespace airlight::almanac
