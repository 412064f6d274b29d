// Files of pictures that are measured and not shown: skies, heights, densities and luminances.
#pragma once

#include <vector>

#include "image/pixel_file.h"

namespace airlight {

/// Whatever its extension says.
PixelFile loadRaster(const std::filesystem::path& file, PixelUse use = PixelUse::Data);

/// As stored.
std::vector<float> channelOf(const Pixels& pixels, int channel);

/// Over the display window. Empty if the file has none of that name.
std::vector<float> loadExrChannel(const std::filesystem::path& file, const std::string& name);

bool isRasterFile(const std::filesystem::path& file);

}  // namespace airlight
