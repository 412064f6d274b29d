// TIFF, with the GeoTIFF tags that say how large a cell is and which cells are empty.
#pragma once

#include "image/raster.h"

namespace airlight {

Raster loadTiff(const std::filesystem::path& file);

/// The east-west and north-south size of a cell of longitude and latitude, on the WGS 84 ellipsoid.
Vec2 metresOfDegrees(Vec2 degrees, double latitude);

}  // namespace airlight
