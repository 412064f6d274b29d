#include "image/bitmap.h"

#include <stb_image.h>

#include <algorithm>
#include <memory>

#include "core/limits.h"

namespace airlight {

Bitmap decodeBitmap(std::span<const std::uint8_t> bytes) {
    limits::require(bytes.size(), std::numeric_limits<int>::max(), "bytes");
    const int length = static_cast<int>(bytes.size());
    Size size;
    if (stbi_info_from_memory(bytes.data(), length, &size.width, &size.height, nullptr) == 0) {
        reject("it is not a readable PNG or JPEG");
    }
    limits::require(std::max(size.width, size.height), limits::textureSide, "pixels along a side");
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(bytes.data(), length, &size.width, &size.height, nullptr, 4), stbi_image_free);
    if (!pixels) reject("it is damaged or cut short");
    return {size, {pixels.get(), pixels.get() + (std::size_t{4} * size.width * size.height)}};
}

}  // namespace airlight
