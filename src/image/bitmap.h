// 8-bit pictures, as textures come.
#pragma once

#include <airlight/types.h>

#include "image/texels.h"

namespace airlight {

struct Bitmap {
    Size size;
    Texels rgba;                              ///< Rows from the top.
    std::shared_ptr<const Bitmap> reduced{};  ///< Of a large texture.

    /// What can be read at random without taking more memory.
    const Bitmap& resident() const { return reduced ? *reduced : *this; }
};

/// A device holds its own copy of a texture, so a large one moves to a mapped file, and only a reduced copy stays in
/// memory. Whoever reads all of `rgba` once should evict() it.
std::shared_ptr<const Bitmap> storeTexture(Bitmap bitmap);

/// Colours are held as sRGB, and data, such as normals and roughness, as it is.
enum class TextureContent : std::uint8_t { Color, Data };

/// Decodes any picture. `content` says how floats become codes. Gamma and profiles in a file of integers are ignored,
/// as glTF asks.
Bitmap decodeBitmap(std::span<const std::uint8_t> bytes, TextureContent content = TextureContent::Color);

}  // namespace airlight
