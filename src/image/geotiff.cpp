#include "image/geotiff.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/files.h"
#include "core/limits.h"
#include "core/math.h"
#include "core/text.h"
#include "image/tiff_file.h"

namespace airlight {
namespace {

// Numbers from the GeoTIFF 1.1 standard, and GDAL's tag for empty cells.
constexpr std::uint32_t pixelScaleTag = 33550, tiePointTag = 33922, transformationTag = 34264;
constexpr std::uint32_t keyDirectoryTag = 34735, noDataTag = 42113;
constexpr int modelTypeKey = 1024, linearUnitsKey = 3076, verticalUnitsKey = 4099;
constexpr int geographicModel = 2, foot = 9002, surveyFoot = 9003;

/// libtiff keeps a tag that it does not know as a counted array of the type in the file.
template <class T>
std::span<const T> arrayTag(TIFF* tiff, std::uint32_t tag, TIFFDataType type) {
    const TIFFField* field = TIFFFindField(tiff, tag, type);
    std::uint32_t count = 0;
    const T* values = nullptr;
    if (field == nullptr || TIFFFieldSetGetCountSize(field) != 4 || TIFFGetField(tiff, tag, &count, &values) == 0) {
        return {};
    }
    return {values, count};
}

int geoKey(TIFF* tiff, int key) {
    const auto directory = arrayTag<std::uint16_t>(tiff, keyDirectoryTag, TIFF_SHORT);
    for (std::size_t at = 4; at + 3 < directory.size(); at += 4) {
        if (directory[at] == key && directory[at + 1] == 0) return directory[at + 3];
    }
    return 0;
}

double metresPerUnit(int code) {
    if (code == surveyFoot) return 1200.0 / 3937;
    return code == foot ? 0.3048 : 1;
}

std::optional<Vec2> cellOf(TIFF* tiff, int rows) {
    const auto scale = arrayTag<double>(tiff, pixelScaleTag, TIFF_DOUBLE);
    const auto tie = arrayTag<double>(tiff, tiePointTag, TIFF_DOUBLE);
    const auto matrix = arrayTag<double>(tiff, transformationTag, TIFF_DOUBLE);
    Vec2 cell(0);
    double top = 0;
    if (scale.size() >= 2) {
        cell = glm::abs(Vec2(scale[0], scale[1]));
        if (tie.size() >= 6) top = tie[4] + (tie[1] * cell.y);
    } else if (matrix.size() == 16) {
        cell = {std::hypot(matrix[0], matrix[4]), std::hypot(matrix[1], matrix[5])};
        top = matrix[7];
    }
    cell = geoKey(tiff, modelTypeKey) == geographicModel ? metresOfDegrees(cell, top - (cell.y * rows / 2))
                                                         : cell * metresPerUnit(geoKey(tiff, linearUnitsKey));
    if (!(cell.x > 0 && cell.y > 0 && cell.x + cell.y < limits::distance)) return std::nullopt;
    return cell;
}

void readBlocks(const TiffFile& tiff, Raster& raster) {
    const int format = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const int bits = tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const TiffFile::SampleReader read = tiff.sampleReader();
    if (format != SAMPLEFORMAT_IEEEFP) raster.white = std::exp2(format == SAMPLEFORMAT_INT ? bits - 1 : bits) - 1;
    tiff.forEachRun(0, [&](std::size_t first, std::size_t length, const std::byte* samples) {
        float* out = &raster.values[first * raster.channels];
        for (std::size_t i = 0; i < length * raster.channels; ++i) out[i] = read(samples + (i * bits / 8));
    });
}

}  // namespace

Vec2 metresOfDegrees(Vec2 degrees, double latitude) {
    constexpr double equatorRadius = 6378137;
    constexpr double eccentricitySquared = 0.00669438;
    const double flattened = 1 - (eccentricitySquared * std::pow(std::sin(glm::radians(latitude)), 2));
    return glm::radians(degrees) * equatorRadius / std::sqrt(flattened) *
           Vec2(std::cos(glm::radians(latitude)), (1 - eccentricitySquared) / flattened);
}

Raster loadTiff(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, limits::assetFileBytes);
    const TiffFile owner = TiffFile::reading(bytes);
    TIFF* tiff = owner.get();
    const auto side = [&](std::uint32_t tag) {
        limits::require(owner.tag<std::uint32_t>(tag), limits::textureSide, "pixels along a side");
        return static_cast<int>(owner.tag<std::uint32_t>(tag));
    };
    // Where channels lie in planes of their own, the first is read.
    const bool interleaved = owner.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    Raster raster{.size = {side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)},
                  .channels = interleaved ? owner.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1};
    raster.allocate();
    readBlocks(owner, raster);
    raster.cellMetres = cellOf(tiff, raster.size.height);
    raster.metresPerValue = metresPerUnit(geoKey(tiff, verticalUnitsKey));
    const auto text = arrayTag<char>(tiff, noDataTag, TIFF_ASCII);
    const std::string noData(text.begin(), std::ranges::find(text, '\0'));
    if (const std::optional<double> empty = parseNumber(noData)) {
        std::ranges::replace(raster.values, static_cast<float>(*empty), std::numeric_limits<float>::quiet_NaN());
    }
    return raster;
}

}  // namespace airlight
