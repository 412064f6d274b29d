// Writes volumes and height fields in the formats that Airlight reads.
#pragma once

#include <functional>

#include "optics/density_grid.h"
#include "support/files.h"

namespace airlight::test {

DensityGrid gridOf(glm::ivec3 size, const std::function<double(glm::ivec3)>& density);

std::string npyOf(std::string_view dictionary, std::string_view elements);
std::string npyOf(const DensityGrid& grid);

struct VdbGrid {
    std::string name = "density";
    DensityGrid voxels{};  ///< All are active.
    double voxelSize = 1;
    Vec3 origin{0};                    ///< Of the first voxel's centre.
    std::optional<glm::ivec3> tile{};  ///< The corner of a tile of 8 voxels a side, of density 1.
};
fs::path writeVdb(const fs::path& file, const std::vector<VdbGrid>& grids);

/// Grey pictures. Rows run from the top.
fs::path writePng16(const fs::path& file, Size size, const std::vector<float>& codes);
fs::path writeExr(const fs::path& file, Size size, const std::vector<float>& values);
fs::path writeGeoTiff(const fs::path& file, Size size, std::vector<float> values, Vec2 cellMetres, const char* noData);

/// A 16-bit PNG of slices, `columns` to a row.
fs::path writeSheet(const fs::path& file, const DensityGrid& grid, int columns);

}  // namespace airlight::test
