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

/// Colours are held as sRGB, and data, such as normals and roughness, as it is.
enum class TextureContent : std::uint8_t { Color, Data };

/// Decodes any picture. `content` says how floats become codes. Gamma and profiles in a file of integers are ignored,
/// as glTF asks.
Bitmap decodeBitmap(std::span<const std::uint8_t> bytes, TextureContent content = TextureContent::Color);

}  // namespace airlight
