#include <webp/decode.h>

#include "core/failure.h"
#include "image/pixel_codecs.h"

namespace airlight {

void decodeWebpPixels(std::string_view bytes, PixelFile& into) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK) reject("it is damaged or cut short");
    if (features.has_animation != 0) fail(ErrorCode::Unsupported, "animated WebP is not supported");
    into.allocate(features.width, features.height, features.has_alpha != 0 ? 4 : 3, SampleType::Uint8);
    Pixels& pixels = into.pixels;
    const auto decode = features.has_alpha != 0 ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
    const auto stride = static_cast<int>(pixels.view().rowBytes());
    if (decode(data, bytes.size(), pixels.bytes.data(), pixels.bytes.size(), stride) == nullptr)
        reject("it is damaged or cut short");
}

}  // namespace airlight
