#include "optics/density_grid.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/limits.h"

namespace airlight {

double DensityGrid::at(Vec3 uvw) const {
    const Vec3 place = glm::clamp(uvw * Vec3(size) - 0.5, Vec3(0), Vec3(size - 1));
    double sum = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::ivec3 voxel = glm::ivec3(place) + glm::ivec3(corner & 1U, (corner >> 1U) & 1U, corner >> 2U);
        const Vec3 weights = 1.0 - glm::abs(place - Vec3(voxel));
        sum += weights.x * weights.y * weights.z * values[indexOf(glm::min(voxel, size - 1))];
    }
    return sum;
}

glm::ivec3 sizeForDevice(glm::ivec3 size) {
    const double scale = glm::min(std::cbrt(limits::deviceVoxels / static_cast<double>(voxelCount(size))), 1.0);
    return glm::clamp(glm::ivec3(Vec3(size) * scale), 1, limits::deviceVolumeSide);
}

void deposit(DensityGrid& grid, glm::ivec3 fineSize, glm::ivec3 first, glm::ivec3 end, float value) {
    const Vec3 low = Vec3(first) * Vec3(grid.size) / Vec3(fineSize);
    const Vec3 high = Vec3(end) * Vec3(grid.size) / Vec3(fineSize);
    const auto covered = [&](int axis, int at) {
        return glm::min(high[axis], at + 1.0) - glm::max(low[axis], at + 0.0);
    };
    for (int z = static_cast<int>(low.z); z < high.z; ++z) {
        for (int y = static_cast<int>(low.y); y < high.y; ++y) {
            const double inRow = value * covered(2, z) * covered(1, y);
            for (int x = static_cast<int>(low.x); x < high.x; ++x) {
                grid.values[grid.indexOf({x, y, z})] += static_cast<float>(inRow * covered(0, x));
            }
        }
    }
}

void requireDensity(float value, glm::ivec3 voxel) {
    if (value >= 0 && value <= limits::density) return;
    std::string fault = value < 0 ? fmt::format("negative ({})", value)
                                  : fmt::format("{:g}, over the limit of {:g}", value, limits::density);
    if (std::isnan(value)) fault = "NaN";
    reject("the density at voxel x {}, y {}, z {} is {}", voxel.x, voxel.y, voxel.z, fault);
}

void checkAndMeasure(DensityGrid& grid) {
    const auto bad =
        std::ranges::find_if(grid.values, [](float value) { return !(value >= 0 && value <= limits::density); });
    if (bad != grid.values.end()) {
        const auto index = bad - grid.values.begin();
        requireDensity(*bad,
                       {index % grid.size.x, index / grid.size.x % grid.size.y, index / grid.size.x / grid.size.y});
    }
    grid.peak = std::ranges::max(grid.values);
    grid.mean = static_cast<float>(std::reduce(grid.values.begin(), grid.values.end(), 0.0) / std::ssize(grid.values));
}

DensityGrid resampled(const DensityGrid& grid, glm::ivec3 size) {
    DensityGrid smaller{size, std::vector<float>(voxelCount(size)), grid.peak, grid.mean, grid.ownPlacement};
    for (glm::ivec3 voxel(0); voxel.z < grid.size.z; ++voxel.z) {
        for (voxel.y = 0; voxel.y < grid.size.y; ++voxel.y) {
            for (voxel.x = 0; voxel.x < grid.size.x; ++voxel.x) {
                deposit(smaller, grid.size, voxel, voxel + 1, grid.values[grid.indexOf(voxel)]);
            }
        }
    }
    return smaller;
}

}  // namespace airlight
