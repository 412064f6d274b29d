// What GDAL reads of a TIFF beside its pixels and its GeoTIFF keys: in its tags, a world file and an .aux.xml.
#pragma once

#include <filesystem>

#include "assets/terrain/crs.h"
#include "image/tiff_file.h"

namespace airlight {

struct GdalMetadata {
    /// From (column, row, 1), counted from the first cell's corner, to the map's x and y.
    std::optional<glm::dmat3x2> geoTransform;
    CrsSource crs;  ///< It views the TIFF's tags.

    /// Of the first band.
    std::optional<double> noData, scale, offset;
    std::string unit;

    /// The scale and offset that GeoTIFF's own tags give. They count only with a vertical CRS.
    std::optional<Vec2> verticalTransform;
};

GdalMetadata readGdalMetadata(const TiffFile& tiff, const std::filesystem::path& file);

}  // namespace airlight
