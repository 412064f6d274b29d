// 8-bit pictures, as textures come.
#pragma once

#include <airlight/types.h>

#include <cstdint>
#include <span>
#include <vector>

namespace airlight {

struct Bitmap {
    Size size;
    std::vector<std::uint8_t> rgba;  ///< Rows from the top.
};

/// Decodes PNG, JPEG, WebP, TIFF, TGA, BMP or GIF. Gamma and profiles in the file are ignored, as glTF asks.
Bitmap decodeBitmap(std::span<const std::uint8_t> bytes);

}  // namespace airlight
