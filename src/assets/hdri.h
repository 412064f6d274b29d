// Reads a sky panorama, and finds its sun.
#pragma once

#include <filesystem>

#include "optics/panorama.h"

namespace airlight {

/// The sun and the rest add up to the file's own light.
Panorama loadPanorama(const std::filesystem::path& file);

}  // namespace airlight
