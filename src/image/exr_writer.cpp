#include <array>

#include "core/failure.h"
#include "image/pixel_codecs.h"

namespace airlight {

void encodeExrPixels(const PixelFile& picture, const std::vector<ExrLayer>& layers, CodecBuffers& buffers) {
    const Pixels& pixels = picture.pixels;
    if (pixels.type != SampleType::Float32) reject("an EXR holds only floats");
    constexpr std::array<std::string_view, 4> letters{"Y", "YA", "RGB", "RGBA"};
    std::vector<ExrLayer> all{{floatsOf(pixels), "", letters.at(pixels.channels - 1), picture.notes.half}};
    all.insert(all.end(), layers.begin(), layers.end());
    buffers.file = encodeExr(pixels.size, all, ExrUnits::Relative);
}

}  // namespace airlight
