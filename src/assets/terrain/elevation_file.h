// Heights as their files give them.
#pragma once

#include <airlight/diagnostic.h>

#include <optional>

#include "assets/terrain/height_grid.h"

namespace airlight {

struct Elevations {
    HeightGrid samples;  ///< As stored, with NaN where the file says that it has none.
    /// Metres are `scale` times a sample, plus `offset`.
    double scale = 1, offset = 0;
    bool declaresMetres = false;
    bool isEightBit = false;
    /// Its columns are the steps to the next sample in a row and to the next row, in metres east and south.
    std::optional<glm::dmat2> steps;
    Warnings warnings;
    double north = 0;  ///< Degrees clockwise from the top of its map.
};

/// A picture, a GeoTIFF or an SRTM tile.
Elevations readElevations(const std::filesystem::path& file);

/// The first band of a TIFF, with all that GDAL reads of its place, units and voids.
Elevations readGeoTiff(const std::filesystem::path& file);

}  // namespace airlight
