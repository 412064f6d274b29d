#include "render/geometry/terrain_patches.h"

#include <algorithm>

#include "render/geometry/geometry_data.h"

namespace airlight {
namespace {

constexpr int cells = shared::cellsPerPatch;

struct Measures {
    float roughness = 0, low = 0, high = 0;
};

Measures measure(const HeightGrid& heights, Vec2 place, Vec2 count) {
    HeightGrid local({cells + 1, cells + 1});
    local.forEachSample(
        [&](glm::ivec2 at) { local[at] = static_cast<float>(heights.at((place + Vec2(at) / double{cells}) / count)); });
    const auto [low, high] = std::ranges::minmax(local.values);
    Measures measures{0, low, high};
    // How far a sample lies from the chord between its neighbours on a coarser grid.
    for (int half = 1; half < cells; half *= 2) {
        for (int y = 0; y <= cells; y += half) {
            for (int x = 0; x <= cells; x += half) {
                const glm::ivec2 at(x, y);
                const glm::ivec2 reach = at % (2 * half);
                const float error = std::abs(local[at] - ((local[at - reach] + local[at + reach]) / 2));
                measures.roughness = std::max(measures.roughness, error * cells / static_cast<float>(2 * half));
            }
        }
    }
    return measures;
}

}  // namespace

glm::ivec2 patchCountOf(const HeightGrid& heights) { return (heights.size + cells - 2) / cells; }

std::vector<TerrainPatch> patchesOf(const HeightGrid& heights) {
    const glm::ivec2 count = patchCountOf(heights);
    std::vector<Measures> measures;
    HeightGrid(count).forEachSample([&](glm::ivec2 place) { measures.push_back(measure(heights, place, count)); });
    const auto nearest = [&](glm::ivec2 place) -> const Measures& {
        place = glm::clamp(place, {0, 0}, count - 1);
        return measures[(place.y * count.x) + place.x];
    };
    const auto atCorner = [&](int x, int y) {
        return std::max({nearest({x - 1, y - 1}).roughness, nearest({x, y - 1}).roughness,
                         nearest({x - 1, y}).roughness, nearest({x, y}).roughness});
    };
    std::vector<TerrainPatch> patches;
    for (int y = -1; y <= count.y; ++y) {
        for (int x = -1; x <= count.x; ++x) {
            const int sidesOut = static_cast<int>(x < 0 || x == count.x) + static_cast<int>(y < 0 || y == count.y);
            if (sidesOut == 2) continue;
            patches.push_back({{x, y},
                               {atCorner(x, y), atCorner(x + 1, y), atCorner(x, y + 1), atCorner(x + 1, y + 1)},
                               sidesOut > 0 ? 0 : nearest({x, y}).low,
                               nearest({x, y}).high});
        }
    }
    return patches;
}

}  // namespace airlight
