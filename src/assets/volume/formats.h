// The formats of 3D textures, for volume_file.cpp.
#pragma once

#include "assets/volume/volume_file.h"

namespace airlight {

DensityGrid readVdb(const std::filesystem::path& file, const std::string& gridName);
DensityGrid readNpy(const std::filesystem::path& file);
DensityGrid readSliceSheet(const std::filesystem::path& file, std::optional<Size> tiles, const std::string& channel);

/// Fails on a density that is negative or not finite. `voxel` is (x, y, z).
void requireDensity(float value, glm::ivec3 voxel);

Diagnostic resamplingWarning(glm::ivec3 from, glm::ivec3 to);

}  // namespace airlight
