// A map's coordinate reference system, through libgeotiff and PROJ. They are loaded when a file first needs them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/math.h"

namespace airlight {

struct CrsSource {
    /// A GeoTIFF's three tags of keys.
    std::span<const std::uint16_t> directory;
    std::span<const double> doubles;
    std::string ascii;

    std::string wkt;  ///< Replaces the keys, unless it is empty.
};

/// Each member is unset where the source does not say.
struct CrsUnits {
    /// Its columns are one unit along the map's x and its y, in metres east and north on the ellipsoid.
    std::optional<glm::dmat2> groundFromMap;
    std::optional<double> metresPerUnit;    ///< As the map claims. Unset for degrees too.
    std::optional<double> metresPerHeight;  ///< Negative for depths.
    bool isProjected = false, isGeographic = false;
    bool hasVerticalCrs = false;
};

/// At one place on the map. If the keys tie coordinates to the middles of cells, `halfCell` is taken off it.
CrsUnits crsUnitsAt(const CrsSource& source, Vec2 place, Vec2 halfCell);

/// The east-west and north-south size of a cell of longitude and latitude, on the WGS 84 ellipsoid.
Vec2 metresOfDegrees(Vec2 degrees, double latitude);

}  // namespace airlight
