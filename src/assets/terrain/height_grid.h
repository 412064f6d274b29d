// Heights on a regular grid, whose outer samples lie on its edges. Rows run from north to south.
#pragma once

#include <vector>

#include "core/math.h"

namespace airlight {

struct HeightGrid {
    explicit HeightGrid(glm::ivec2 samples = {2, 2})
        : size(samples), values(static_cast<std::size_t>(size.x) * size.y) {}

    float& operator[](glm::ivec2 sample) { return values[(sample.y * size.x) + sample.x]; }

    /// Beyond the edge, the edge repeats.
    float operator[](glm::ivec2 sample) const {
        sample = glm::clamp(sample, {0, 0}, size - 1);
        return values[(sample.y * size.x) + sample.x];
    }

    /// Bilinear, from (0, 0) in the north-west to (1, 1).
    double at(Vec2 uv) const;

    template <class Visit>
    void forEachSample(const Visit& visit) const {
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) visit(glm::ivec2(x, y));
        }
    }

    glm::ivec2 size;
    std::vector<float> values;
};

/// Catmull-Rom, which passes through every old sample that the new grid shares.
HeightGrid resampled(const HeightGrid& grid, glm::ivec2 size);

/// Resamples a grid that is turned, mirrored or sheared, and fills the corners that this leaves. The columns of `steps`
/// lead to the next sample in a row and to the next row, in metres east and south. Returns the extent in metres.
Vec2 turnNorthUp(HeightGrid& grid, const glm::dmat2& steps);

/// Replaces each NaN by a smooth blend of the heights round it. At least one sample must be a number.
void fillVoids(HeightGrid& grid);

}  // namespace airlight
