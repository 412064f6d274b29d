#include "image/geotiff.h"

#include <tiffio.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <span>

#include "core/files.h"
#include "core/limits.h"
#include "core/math.h"
#include "core/text.h"

namespace airlight {
namespace {

// Numbers from the GeoTIFF 1.1 standard, and GDAL's tag for empty cells.
constexpr std::uint32_t pixelScaleTag = 33550, tiePointTag = 33922, transformationTag = 34264;
constexpr std::uint32_t keyDirectoryTag = 34735, noDataTag = 42113;
constexpr int modelTypeKey = 1024, linearUnitsKey = 3076, verticalUnitsKey = 4099;
constexpr int geographicModel = 2, foot = 9002, surveyFoot = 9003;

template <class T>
T plainTag(TIFF* tiff, std::uint32_t tag) {
    T value{};
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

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

using SampleReader = float (*)(const std::byte*);

template <class T>
float readSample(const std::byte* bytes) {
    T sample;
    std::memcpy(&sample, bytes, sizeof(T));
    return static_cast<float>(sample);
}

SampleReader readerFor(int format, int bits) {
    const bool isSigned = format == SAMPLEFORMAT_INT;
    if (format == SAMPLEFORMAT_IEEEFP) {
        if (bits == 32 || bits == 64) return bits == 32 ? readSample<float> : readSample<double>;
    } else if (isSigned || format == SAMPLEFORMAT_UINT) {
        if (bits == 8) return isSigned ? readSample<std::int8_t> : readSample<std::uint8_t>;
        if (bits == 16) return isSigned ? readSample<std::int16_t> : readSample<std::uint16_t>;
        if (bits == 32) return isSigned ? readSample<std::int32_t> : readSample<std::uint32_t>;
    }
    fail(ErrorCode::Unsupported, "its {}-bit samples are of a kind that is not read", bits);
}

/// A strip is a tile of the picture's width.
void readBlocks(TIFF* tiff, Raster& raster) {
    const int format = plainTag<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
    const int bits = plainTag<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
    const SampleReader read = readerFor(format, bits);
    if (format != SAMPLEFORMAT_IEEEFP) raster.white = std::exp2(format == SAMPLEFORMAT_INT ? bits - 1 : bits) - 1;
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const std::size_t width = raster.size.width;
    const std::size_t height = raster.size.height;
    const std::size_t across = tiled ? plainTag<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : width;
    const std::size_t down = tiled ? plainTag<std::uint32_t>(tiff, TIFFTAG_TILELENGTH)
                                   : std::min<std::size_t>(plainTag<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP), height);
    limits::require(across * down, limits::rasterValues, "values in a tile");
    std::vector<std::byte> block(across * down * raster.channels * bits / 8);
    const auto decode = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    std::uint32_t number = 0;
    for (std::size_t top = 0; top < height; top += down) {
        for (std::size_t left = 0; left < width; left += across) {
            if (decode(tiff, number++, block.data(), std::ssize(block)) < 0) reject("it is damaged or cut short");
            for (std::size_t row = 0; row < std::min(down, height - top); ++row) {
                float* out = &raster.values[(((top + row) * width) + left) * raster.channels];
                for (std::size_t i = 0; i < std::min(across, width - left) * raster.channels; ++i) {
                    out[i] = read(&block[((row * across * raster.channels) + i) * bits / 8]);
                }
            }
        }
    }
}

std::unique_ptr<TIFF, decltype(&TIFFClose)> openQuietly(const std::filesystem::path& file) {
    const auto silence = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), silence, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), silence, nullptr);
    return {TIFFOpenExt(file.c_str(), "rm", options.get()), TIFFClose};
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
    requireReadable(file, limits::assetFileBytes);
    const auto owner = openQuietly(file);
    TIFF* tiff = owner.get();
    if (tiff == nullptr) reject("it is not a TIFF, or is damaged or cut short");
    const auto side = [&](std::uint32_t tag) {
        limits::require(plainTag<std::uint32_t>(tiff, tag), limits::textureSide, "pixels along a side");
        return static_cast<int>(plainTag<std::uint32_t>(tiff, tag));
    };
    // Where channels lie in planes of their own, the first plane's blocks come first.
    const bool interleaved = plainTag<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    Raster raster{.size = {side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)},
                  .channels = interleaved ? plainTag<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) : 1};
    raster.allocate();
    readBlocks(tiff, raster);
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
