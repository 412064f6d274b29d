#include "assets/terrain/height_grid.h"

#include <cmath>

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
