#include <algorithm>
#include <cmath>
#include <map>

#include "assets/import/words.h"
#include "assets/terrain/elevation_file.h"
#include "assets/terrain/gdal_metadata.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight {
namespace {

constexpr float noHeight = std::numeric_limits<float>::quiet_NaN();

// Survey grids such as UTM are this true to scale. They keep their own metres, so that surveyed models fit them.
constexpr double gridScaleError = 0.0025;

// Past this cosine between a map's axes on the ground, as in a sinusoidal projection, its grid is no rectangle.
constexpr double greatestShear = 0.05;

// Degrees between true north and the top of the map. UTM stays within 3.
constexpr double greatestConvergence = 5;

glm::ivec2 sizeOf(const TiffFile& tiff) {
    const auto side = [&](std::uint32_t tag) {
        limits::require(tiff.tag<std::uint32_t>(tag), limits::textureSide, "pixels along a side");
        return static_cast<int>(tiff.tag<std::uint32_t>(tag));
    };
    return {side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)};
}

/// `absent` stands where a sparse file leaves tiles out.
HeightGrid readBand(const TiffFile& tiff, int band, float absent) {
    const TiffFile::SampleReader read = tiff.sampleReader();
    const std::size_t bytes = tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) / 8, together = tiff.interleavedSamples();
    HeightGrid grid(sizeOf(tiff));
    std::ranges::fill(grid.values, absent);
    tiff.forEachRun(together > 1 ? 0 : band, [&](std::size_t first, std::size_t length, const std::byte* samples) {
        for (std::size_t i = 0; i < length; ++i)
            grid.values[first + i] = read(samples + (((i * together) + (band % together)) * bytes));
    });
    return grid;
}

HeightGrid readHeightBand(const TiffFile& tiff, std::optional<double> noData) {
    HeightGrid grid = readBand(tiff, 0, noData ? noHeight : 0);
    const int photometric = tiff.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    const int bands = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const bool integers = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_IEEEFP;
    if (photometric == PHOTOMETRIC_RGB && bands >= 3 && integers && grid.values != readBand(tiff, 1, 0).values)
        reject("it is a colour picture, and heights must be grey");
    if (noData && std::abs(*noData) <= std::numeric_limits<float>::max())
        std::ranges::replace(grid.values, static_cast<float>(*noData), noHeight);
    std::uint16_t extraCount = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras);
    if (extraCount > 0 && bands > 1 && extras[extraCount - 1] != EXTRASAMPLE_UNSPECIFIED) {
        const HeightGrid alpha = readBand(tiff, bands - 1, 0);
        for (std::size_t i = 0; i < grid.values.size(); ++i)
            grid.values[i] = alpha.values[i] == 0 ? noHeight : grid.values[i];
    }
    return grid;
}

/// Of 1 or 8 bits, with 0 for a void.
void applyMask(const TiffFile& mask, HeightGrid& grid) {
    const unsigned bits = mask.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    if ((bits != 1 && bits != 8) || mask.interleavedSamples() != 1 || sizeOf(mask) != grid.size) return;
    std::vector<bool> valid(grid.values.size());
    mask.forEachRun(0, [&](std::size_t first, std::size_t length, const std::byte* samples) {
        for (std::size_t i = 0; i < length; ++i)
            valid[first + i] = (bits == 8 ? samples[i] : samples[i / 8] & (std::byte{0x80} >> (i % 8))) != std::byte{0};
    });
    for (std::size_t i = 0; i < valid.size(); ++i) grid.values[i] = valid[i] ? grid.values[i] : noHeight;
}

/// GDAL keeps one in a later directory, or in a file beside this one.
void applyMasks(const TiffFile& tiff, const std::filesystem::path& file, HeightGrid& grid) {
    while (TIFFReadDirectory(tiff.get()) != 0) {
        if (tiff.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_MASK) return applyMask(tiff, grid);
    }
    const std::filesystem::path beside = file.string() + ".msk";
    if (std::error_code error; !std::filesystem::is_regular_file(beside, error)) return;
    const std::string bytes = readFile(beside, limits::assetFileBytes);
    located({.file = beside}, [&] { applyMask(TiffFile::reading(bytes), grid); });
}

/// GDAL leaves a band's unit as free text.
std::optional<double> metresInUnit(std::string_view unit) {
    static const std::map<std::string, double> known{{"m", 1},
                                                     {"metre", 1},
                                                     {"meter", 1},
                                                     {"dm", 0.1},
                                                     {"decimetre", 0.1},
                                                     {"decimeter", 0.1},
                                                     {"cm", 0.01},
                                                     {"centimetre", 0.01},
                                                     {"centimeter", 0.01},
                                                     {"mm", 0.001},
                                                     {"millimetre", 0.001},
                                                     {"millimeter", 0.001},
                                                     {"km", 1000},
                                                     {"kilometre", 1000},
                                                     {"kilometer", 1000},
                                                     {"ft", 0.3048},
                                                     {"foot", 0.3048},
                                                     {"feet", 0.3048},
                                                     {"internationalfoot", 0.3048},
                                                     {"internationalfeet", 0.3048},
                                                     {"usft", 1200.0 / 3937},
                                                     {"ftus", 1200.0 / 3937},
                                                     {"footus", 1200.0 / 3937},
                                                     {"ussurveyfoot", 1200.0 / 3937},
                                                     {"ussurveyfeet", 1200.0 / 3937}};
    std::string word = lowercase(unit);
    std::erase_if(word, [](char letter) { return letter < 'a' || letter > 'z'; });
    if (!known.contains(word) && word.ends_with('s')) word.pop_back();
    return known.contains(word) ? std::optional(known.at(word)) : std::nullopt;
}

void scaleHeights(const GdalMetadata& metadata, const CrsUnits& units, Elevations& land) {
    std::optional<double> metres = metresInUnit(metadata.unit);
    if (metres && units.metresPerHeight) metres = std::copysign(*metres, *units.metresPerHeight);
    if (!metres) metres = units.metresPerHeight;
    land.declaresMetres = metres || metadata.scale;
    if (!metres && !metadata.unit.empty()) {
        land.warnings.push_back(
            {.message = fmt::format("its heights' unit \"{}\" is unknown, so they are taken as metres",
                                    imported::printable(metadata.unit.substr(0, 40)))});
    } else if (!metres && std::abs(units.metresPerUnit.value_or(1) - 0.3048) < 1e-3) {
        // Where maps are in feet, of whichever kind, surveys are too.
        metres = units.metresPerUnit;
        land.warnings.push_back({.message = "it gives its heights no unit, so they are taken in feet, as its map is",
                                 .remedy = "Declare theirs, as in gdal_edit.py -units m FILE"});
    }
    Vec2 transform(metadata.scale.value_or(1), metadata.offset.value_or(0));
    if (units.hasVerticalCrs && !metadata.scale && !metadata.offset)
        transform = metadata.verticalTransform.value_or(transform);
    land.scale = transform.x * metres.value_or(1);
    land.offset = transform.y * metres.value_or(1);
}

/// From the map's x and y to metres east and north, where north is the top of the map if its grid is a rectangle.
glm::dmat2 planFromGround(const glm::dmat2& ground, const CrsUnits& units, Elevations& land) {
    Vec2 scale(glm::length(ground[0]), glm::length(ground[1]));
    const double shear = glm::dot(ground[0], ground[1]) / (scale.x * scale.y);
    if (glm::determinant(ground) < 0 || std::abs(shear) > greatestShear) return ground;
    if (const double north = glm::degrees(std::atan2(-ground[1].x, ground[1].y));
        std::abs(north) > greatestConvergence) {
        land.north = north;
        land.warnings.push_back(
            {.message = fmt::format("true north lies {:.1f} degrees clockwise from the top of its map", north),
             .remedy = fmt::format("For the sun to stand right, give place.north = {:.1f}", north),
             .key = "place.north"});
    }
    const double nominal = units.metresPerUnit.value_or(0);
    if (glm::all(glm::lessThan(glm::abs(scale - nominal), Vec2(gridScaleError * nominal)))) scale = Vec2(nominal);
    return {scale.x, 0, 0, scale.y};
}

glm::dmat2 planFromMap(const CrsUnits& units, Vec2 centre, double cell, Elevations& land) {
    if (units.groundFromMap) return planFromGround(*units.groundFromMap, units, land);
    Warnings& warnings = land.warnings;
    if (units.isProjected) {
        warnings.push_back(
            {.message = "its projection is unknown or does not reach it, so its map is taken as true to scale",
             .remedy = "If it is not, give terrain.size"});
    } else if (!units.metresPerUnit && cell < 0.01 && std::abs(centre.x) <= 360 && std::abs(centre.y) < 90) {
        warnings.push_back({.message = "it names no coordinate system, so its small cells are taken as degrees",
                            .remedy = "If they are not, give terrain.size"});
        const Vec2 degree = metresOfDegrees(Vec2(1), centre.y);
        return {degree.x, 0, 0, degree.y};
    } else if (!units.metresPerUnit && units.isGeographic) {
        reject("its latitude of {:g} degrees is not on the globe", centre.y);
    }
    return glm::dmat2(units.metresPerUnit.value_or(1));
}

}  // namespace

Elevations readGeoTiff(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, limits::assetFileBytes);
    const TiffFile tiff = TiffFile::reading(bytes);
    if (tiff.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC) > PHOTOMETRIC_PALETTE)
        reject("it is a colour picture, and heights must be grey");
    const GdalMetadata metadata = readGdalMetadata(tiff, file);
    Elevations land{.samples = readHeightBand(tiff, metadata.noData),
                    .isEightBit = tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) == 8};
    const glm::dmat3x2 transform = metadata.geoTransform.value_or(glm::dmat3x2(0));
    const glm::dmat2 mapSteps(transform[0], transform[1]);
    const Vec2 centre = transform * Vec3(Vec2(land.samples.size) / 2.0, 1);
    const CrsUnits units = crsUnitsAt(metadata.crs, centre, mapSteps * Vec2(0.5));
    scaleHeights(metadata, units, land);
    if (std::isnormal(glm::determinant(mapSteps))) {
        const glm::dmat2 steps =
            glm::dmat2(1, 0, 0, -1) * planFromMap(units, centre, glm::length(mapSteps[0]), land) * mapSteps;
        if (glm::length(steps[0]) + glm::length(steps[1]) < limits::distance) land.steps = steps;
    }
    // This moves on from the first directory, whose tags `metadata` views.
    applyMasks(tiff, file, land.samples);
    return land;
}

}  // namespace airlight
