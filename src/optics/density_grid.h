// A fog's 3D texture.
#pragma once

#include <airlight/diagnostic.h>

#include <optional>
#include <vector>

#include "core/math.h"

namespace airlight {

struct DensityGrid {
    glm::ivec3 size{0};
    std::vector<float> values;  ///< X runs fastest, then Y.
    float peak = 0, mean = 0;
    std::optional<glm::dmat4> ownPlacement;  ///< Of a unit box round the origin, if the file has one.
    Warnings warnings;

    std::size_t indexOf(glm::ivec3 voxel) const {
        return voxel.x + (size.x * (voxel.y + (static_cast<std::size_t>(size.y) * voxel.z)));
    }

    /// Trilinear. The unit cube runs from the outer face of the first voxel to that of the last.
    double at(Vec3 uvw) const;
};

inline std::size_t voxelCount(glm::ivec3 size) { return static_cast<std::size_t>(size.x) * size.y * size.z; }

/// The largest size of the same shape that every device holds.
glm::ivec3 sizeForDevice(glm::ivec3 size);

/// Adds a block of equal voxels of a finer grid, from `first` to before `end`, in proportion to what it covers.
void deposit(DensityGrid& grid, glm::ivec3 fineSize, glm::ivec3 first, glm::ivec3 end, float value);

/// Fails on a density that is negative or not finite.
void requireDensity(float value, glm::ivec3 voxel);

/// Fails on a value that is no density, and fills in the peak and the mean.
void checkAndMeasure(DensityGrid& grid);

/// Smaller, with the same mass.
DensityGrid resampled(const DensityGrid& grid, glm::ivec3 size);

}  // namespace airlight
