// Latitudes and longitudes as people type them.
#pragma once

#include <cstdint>
#include <string_view>

namespace airlight::almanac {

enum class Coordinate : std::uint8_t { Latitude, Longitude };

/// Degrees north or east, from such as "59.91N", "W 87 54", "59,91" or "59°54'36\" N".
double parseCoordinate(std::string_view text, Coordinate which);

}  // namespace airlight::almanac
