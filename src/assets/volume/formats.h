// The formats of 3D textures.
#pragma once

#include "assets/volume/volume_file.h"

namespace airlight {

DensityGrid readVdb(const std::filesystem::path& file, const std::string& gridName);

/// One fog volume named "density", where the grid's own placement puts it.
std::string encodeVdb(const DensityGrid& grid);

DensityGrid readNpy(const std::filesystem::path& file);
DensityGrid readSliceSheet(const std::filesystem::path& file, std::optional<Size> tiles, const std::string& channel);

Diagnostic resamplingWarning(glm::ivec3 from, glm::ivec3 to);

}  // namespace airlight
