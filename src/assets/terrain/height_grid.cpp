#include "assets/terrain/height_grid.h"

#include <cmath>

#include "core/limits.h"

namespace airlight {
namespace {

/// Resamples each row, and swaps rows with columns.
HeightGrid stretchedAndTurned(const HeightGrid& grid, int width) {
    HeightGrid turned({grid.size.y, width});
    turned.forEachSample([&](glm::ivec2 sample) {
        const double place = sample.y * (grid.size.x - 1.0) / (width - 1);
        const int left = static_cast<int>(place);
        const double t = place - left;
        const auto at = [&](int offset) { return double{grid[{left + offset, sample.x}]}; };
        const double bend = glm::mix(at(-1) - (2 * at(0)) + at(1), at(0) - (2 * at(1)) + at(2), t);
        turned[sample] = static_cast<float>(glm::mix(at(0), at(1), t) - (t * (1 - t) * bend / 2));
    });
    return turned;
}

HeightGrid halved(const HeightGrid& grid) {
    HeightGrid half((grid.size + 1) / 2);
    half.forEachSample([&](glm::ivec2 sample) {
        float sum = 0;
        float count = 0;
        for (const glm::ivec2 offset : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
            const float value = grid[2 * sample + offset];
            if (std::isnan(value)) continue;
            sum += value;
            ++count;
        }
        half[sample] = count > 0 ? sum / count : std::numeric_limits<float>::quiet_NaN();
    });
    return half;
}

}  // namespace

double HeightGrid::at(Vec2 uv) const {
    const Vec2 place = glm::clamp(uv, 0.0, 1.0) * Vec2(size - 1);
    const glm::ivec2 first(place);
    const auto along = [&](int y) {
        return glm::mix<double>((*this)[{first.x, y}], (*this)[{first.x + 1, y}], place.x - first.x);
    };
    return glm::mix(along(first.y), along(first.y + 1), place.y - first.y);
}

HeightGrid resampled(const HeightGrid& grid, glm::ivec2 size) {
    return stretchedAndTurned(stretchedAndTurned(grid, size.x), size.y);
}

Vec2 turnNorthUp(HeightGrid& grid, const glm::dmat2& steps) {
    const Vec2 cells(grid.size - 1);
    // A thousandth of a radian is not worth the blur.
    const double slack = 1e-3;
    if (slack * steps[0].x > std::abs(steps[0].y) && slack * steps[1].y > std::abs(steps[1].x))
        return cells * Vec2(steps[0].x, steps[1].y);
    const Vec2 extent = (glm::abs(steps[0]) * cells.x) + (glm::abs(steps[1]) * cells.y);
    const glm::dmat2 cellsFromMetres = glm::inverse(steps);
    // One old cell to a new one, so mirrors and quarter turns keep every sample.
    Vec2 samples = glm::round(extent * Vec2(glm::length(cellsFromMetres[0]), glm::length(cellsFromMetres[1]))) + 1.0;
    if (!(samples.x * samples.y <= 4.0 * grid.size.x * grid.size.y))
        samples = glm::min(samples, Vec2(limits::deviceTerrainSide));
    HeightGrid turned(glm::clamp(samples, 2.0, 2.0 * limits::textureSide));
    turned.forEachSample([&](glm::ivec2 sample) {
        const Vec2 fromCentre = cellsFromMetres * (((Vec2(sample) / Vec2(turned.size - 1)) - 0.5) * extent);
        const bool inside = glm::all(glm::lessThan(glm::abs(fromCentre), Vec2(grid.size) / 2.0));
        turned[sample] = inside || sample == turned.size / 2 ? static_cast<float>(grid.at((fromCentre / cells) + 0.5))
                                                             : std::numeric_limits<float>::quiet_NaN();
    });
    fillVoids(turned);
    grid = std::move(turned);
    return extent;
}

/// Multigrid for Laplace's equation: the filled half-size grid is the first guess, and relaxation smooths it.
void fillVoids(HeightGrid& grid) {
    std::vector<glm::ivec2> voids;
    grid.forEachSample([&](glm::ivec2 sample) {
        if (std::isnan(grid[sample])) voids.push_back(sample);
    });
    if (voids.empty()) return;
    HeightGrid coarse = halved(grid);
    fillVoids(coarse);
    for (const glm::ivec2 sample : voids) grid[sample] = coarse[sample / 2];
    const HeightGrid& around = grid;
    for (int sweep = 0; sweep < 24; ++sweep) {
        for (const glm::ivec2 at : voids) {
            grid[at] = (around[{at.x - 1, at.y}] + around[{at.x + 1, at.y}] + around[{at.x, at.y - 1}] +
                        around[{at.x, at.y + 1}]) /
                       4;
        }
    }
}

}  // namespace airlight
