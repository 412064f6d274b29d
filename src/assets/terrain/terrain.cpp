#include "assets/terrain/terrain.h"

#include <algorithm>
#include <cmath>

#include "assets/terrain/elevation_file.h"
#include "assets/terrain/mountains.h"
#include "core/limits.h"

namespace airlight {
namespace {

constexpr double usualCell = 30;
constexpr double grownExtent = 18000, grownRelief = 2000;
constexpr int smoothSide = 800, outlineSide = 129;

// No land is lower, so such a value marks a void even where the file does not say so.
constexpr double deepestLand = -12000;

HeightGrid metresOf(Elevations& land) {
    HeightGrid grid = std::move(land.samples);
    if (grid.size.x < 2 || grid.size.y < 2) reject("a height field needs at least 2 x 2 samples");
    bool anyHeight = false;
    for (float& value : grid.values) {
        const double metres = (value * land.scale) + land.offset;
        const bool customaryVoid = value == -9999 || value == -32767 || value == -32768;
        const bool known = metres > deepestLand && metres < limits::distance && !customaryVoid;
        value = known ? static_cast<float>(metres) : std::numeric_limits<float>::quiet_NaN();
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
    Elevations land = readElevations(file);
    HeightField field{.heights = metresOf(land),
                      .georeferenced = land.steps.has_value(),
                      .warnings = land.warnings,
                      .north = land.north};
    field.extent = turnNorthUp(field.heights, land.steps.value_or(glm::dmat2(usualCell)));
    const auto [low, high] = std::ranges::minmax(field.heights.values);
    field.lowest = low;
    field.relief = high - low;
    // Height maps for games fill their format's range.
    field.inMetres =
        land.declaresMetres || field.georeferenced || (!land.isEightBit && high > 1 && high < 9000) || high == 0;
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

bool PlacedTerrain::liesUnder(Vec3 point) const {
    const Vec3 local = glm::abs(point * axes);
    return local.x <= bounds.high.x && local.z <= bounds.high.z;
}

bool PlacedTerrain::buries(Vec3 point) const { return liesUnder(point) && point.y < heightAt(point.x, point.z); }

double PlacedTerrain::heightAt(double x, double z) const {
    const Vec3 local = Vec3(x, 0, z) * axes;
    return bounds.low.y +
           (bounds.size().y * field->heights.at(Vec2(local.x / bounds.size().x, local.z / bounds.size().z) + 0.5));
}

}  // namespace airlight
