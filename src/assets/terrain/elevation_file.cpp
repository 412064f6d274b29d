#include "assets/terrain/elevation_file.h"

#include <cmath>

#include "assets/terrain/crs.h"
#include "core/limits.h"
#include "core/out_of_memory.h"
#include "files/files.h"
#include "image/raster.h"

namespace airlight {
namespace {

/// The middle of a tile that is named for its south-west corner, as in N44W072.
std::optional<double> latitudeOfTile(const std::string& name) {
    const auto isDigit = [&](std::size_t at) { return name[at] >= '0' && name[at] <= '9'; };
    for (std::size_t at = 0; at + 3 < name.size(); ++at) {
        if (std::string_view("NnSs").find(name[at]) == std::string_view::npos || !isDigit(at + 1) || !isDigit(at + 2) ||
            std::string_view("EeWw").find(name[at + 3]) == std::string_view::npos) {
            continue;
        }
        return (std::stoi(name.substr(at + 1, 2)) * (name[at] == 'N' || name[at] == 'n' ? 1 : -1)) + 0.5;
    }
    return std::nullopt;
}

/// SRTM: a square of big-endian 16-bit metres that spans one degree.
Elevations readHgt(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, limits::assetFileBytes);
    const int side = static_cast<int>(std::sqrt(std::ssize(bytes) / 2));
    if (side < 2 || std::size_t{2} * side * side != bytes.size()) {
        reject("its {} bytes are no square of 16-bit heights, so it is cut short or not an SRTM tile", bytes.size());
    }
    limits::require(side, limits::textureSide, "pixels along a side");
    Elevations land{.samples = HeightGrid({side, side}), .declaresMetres = true};
    for (std::size_t i = 0; i < land.samples.values.size(); ++i) {
        const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[(2 * i) + at]); };
        land.samples.values[i] = static_cast<std::int16_t>((byte(0) << 8U) | byte(1));
    }
    if (const std::optional<double> latitude = latitudeOfTile(file.stem()); latitude && std::abs(*latitude) < 90) {
        const Vec2 cell = metresOfDegrees(Vec2(1.0 / (side - 1)), *latitude);
        land.steps = glm::dmat2(cell.x, 0, 0, cell.y);
    }
    return land;
}

Elevations readHeightMap(const std::filesystem::path& file) {
    const Pixels pixels = loadRaster(file).pixels;
    Elevations land{.samples = HeightGrid(), .isEightBit = pixels.type == SampleType::Uint8};
    land.samples.size = {pixels.size.width, pixels.size.height};
    land.samples.values = channelOf(pixels, 0);
    if (pixels.channels >= 3 && pixels.type != SampleType::Float32 && land.samples.values != channelOf(pixels, 1))
        reject("it is a colour picture, and heights must be grey");
    return land;
}

}  // namespace

Elevations readElevations(const std::filesystem::path& file) {
    if (extensionOf(file) == ".hgt") return readHgt(file);
    if (!isRasterFile(file)) fail(ErrorCode::Unsupported, "terrain is a PNG, GeoTIFF, SRTM .hgt or EXR file");
    if (extensionOf(file).starts_with(".tif")) return reportingOutOfMemory([&] { return readGeoTiff(file); });
    return readHeightMap(file);
}

}  // namespace airlight
