#include "assets/terrain/terrain.h"

#include <algorithm>
#include <cmath>

#include "assets/terrain/mountains.h"
#include "core/files.h"
#include "core/limits.h"
#include "image/geotiff.h"
#include "image/raster.h"

namespace airlight {
namespace {

constexpr double usualCell = 30;
constexpr double grownExtent = 18000, grownRelief = 2000;
constexpr int smoothSide = 800, outlineSide = 129;

// No land is lower, so such a value marks a void even where the file does not say so.
constexpr float deepestLand = -12000, customaryVoid = -9999;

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
Raster readHgt(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, limits::assetFileBytes);
    const int side = static_cast<int>(std::sqrt(std::ssize(bytes) / 2));
    if (side < 2 || std::size_t{2} * side * side != bytes.size()) {
        reject("its {} bytes are no square of 16-bit heights, so it is cut short or not an SRTM tile", bytes.size());
    }
    Raster raster{.size = {side, side}};
    raster.allocate();
    for (std::size_t i = 0; i < raster.values.size(); ++i) {
        const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[(2 * i) + at]); };
        raster.values[i] = static_cast<std::int16_t>((byte(0) << 8U) | byte(1));
    }
    const std::optional<double> latitude = latitudeOfTile(file.stem());
    if (latitude && std::abs(*latitude) < 90) raster.cellMetres = metresOfDegrees(Vec2(1.0 / (side - 1)), *latitude);
    return raster;
}

HeightGrid heightsOf(const Raster& raster) {
    if (raster.size.width < 2 || raster.size.height < 2) reject("a height field needs at least 2 x 2 samples");
    HeightGrid grid({raster.size.width, raster.size.height});
    grid.values = raster.channel(0);
    if (raster.channels >= 3 && raster.white > 1 && grid.values != raster.channel(1)) {
        reject("it is a colour picture, and heights must be grey");
    }
    bool anyHeight = false;
    for (float& value : grid.values) {
        const bool known = value > deepestLand && value < limits::distance && value != customaryVoid;
        value = known ? static_cast<float>(value * raster.metresPerValue) : std::numeric_limits<float>::quiet_NaN();
        anyHeight = anyHeight || known;
    }
    if (!anyHeight) reject("it has no heights: every sample is a void");
    fillVoids(grid);
    return grid;
}

/// A coarse grid is refined, so that slopes curve and do not fold.
void fitToDevice(HeightField& field) {
    const glm::ivec2 size = field.heights.size;
    const int longest = std::max(size.x, size.y);
    if (longest < smoothSide) {
        field.heights = resampled(field.heights, (size - 1) * std::min((smoothSide / longest) + 1, 8) + 1);
    } else if (longest > limits::deviceTerrainSide) {
        field.heights = resampled(field.heights, glm::max(size * limits::deviceTerrainSide / longest, 2));
        field.warnings.push_back({.code = ErrorCode::OverLimit,
                                  .message = fmt::format("its {} x {} heights are resampled to {} x {}", size.x, size.y,
                                                         field.heights.size.x, field.heights.size.y)});
    }
}

HeightField readHeights(const std::filesystem::path& file) {
    const bool srtm = extensionOf(file) == ".hgt";
    if (!srtm && !isRasterFile(file)) fail(ErrorCode::Unsupported, "terrain is a PNG, GeoTIFF, SRTM .hgt or EXR file");
    const Raster raster = srtm ? readHgt(file) : loadRaster(file);
    HeightField field{.heights = heightsOf(raster), .georeferenced = raster.cellMetres.has_value()};
    field.extent = Vec2(field.heights.size - 1) * raster.cellMetres.value_or(Vec2(usualCell));
    const auto [low, high] = std::ranges::minmax(field.heights.values);
    field.lowest = low;
    field.relief = high - low;
    // Height maps for games fill their format's range.
    field.inMetres = srtm || field.georeferenced || (raster.white != 255 && high > 1 && high < 9000) || high == 0;
    fitToDevice(field);
    for (float& height : field.heights.values)
        height = high > low ? glm::clamp((height - low) / (high - low), 0.0F, 1.0F) : 0;
    for (Diagnostic& warning : field.warnings) warning.file = file;
    return field;
}

Mesh outlineOf(const HeightGrid& heights) {
    TriangleList list;
    HeightGrid({outlineSide, outlineSide}).forEachSample([&](glm::ivec2 sample) {
        const Vec2 uv = Vec2(sample) / (outlineSide - 1.0);
        const auto here = static_cast<std::uint32_t>(list.positions.size());
        const std::uint32_t north = here - outlineSide;
        list.positions.emplace_back(uv.x - 0.5, heights.at(uv), uv.y - 0.5);
        if (sample.x > 0 && sample.y > 0)
            list.indices.insert(list.indices.end(), {north - 1, here - 1, here, north - 1, here, north});
    });
    list.attributes.resize(list.positions.size());
    return buildMesh(list);
}

}  // namespace

HeightField loadHeightField(const TerrainSource& source) {
    HeightField field = source.file.empty()
                            ? HeightField{growMountains(source.seed), Vec2(grownExtent), 0, grownRelief, true, true}
                            : located({.file = source.file}, [&] { return readHeights(source.file); });
    std::vector<float> sorted = field.heights.values;
    const auto middle = sorted.begin() + (std::ssize(sorted) / 2);
    std::ranges::nth_element(sorted, middle);
    field.median = *middle;
    field.outline = std::make_shared<Mesh>(outlineOf(field.heights));
    return field;
}

PlacedTerrain::PlacedTerrain(const Terrain& terrain, std::shared_ptr<const HeightField> loaded)
    : field(std::move(loaded)), natural(!terrain.material && terrain.image.empty()) {
    const Vec2 half = terrain.size.value_or(field->extent) / 2.0;
    const double lowest = field->inMetres ? field->lowest : 0;
    const double relief = terrain.height.value_or(field->inMetres ? field->relief : glm::max(half.x, half.y) / 4);
    bounds = {{-half.x, lowest, -half.y}, {half.x, lowest + relief, half.y}};
}

bool PlacedTerrain::buries(Vec3 point) const {
    return std::abs(point.x) <= bounds.high.x && std::abs(point.z) <= bounds.high.z &&
           point.y < heightAt(point.x, point.z);
}

double PlacedTerrain::heightAt(double x, double z) const {
    return bounds.low.y + (bounds.size().y * field->heights.at(Vec2(x / bounds.size().x, z / bounds.size().z) + 0.5));
}

}  // namespace airlight
