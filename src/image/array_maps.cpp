// Maps that are plain arrays: PFM and .npy.
#include <algorithm>
#include <cstring>

#include "core/failure.h"
#include "core/text.h"
#include "image/npy_array.h"
#include "image/pixel_codecs.h"

namespace airlight {
namespace {

template <class Sample, class IndexOf>
void gatherSamples(const NpyArray& array, Pixels& pixels, const IndexOf& indexOf) {
    auto* out = reinterpret_cast<Sample*>(pixels.bytes.data());
    for (int y = 0; y < pixels.size.height; ++y) {
        for (int x = 0; x < pixels.size.width; ++x) {
            for (int c = 0; c < pixels.channels; ++c) *out++ = static_cast<Sample>(array.at(indexOf(x, y, c)));
        }
    }
}

/// Makes room only for samples that the file holds.
void allocateFor(const NpyArray& array, std::size_t width, std::size_t height, std::size_t channels, SampleType type,
                 PixelFile& into) {
    into.requireShape(width, height, channels, type);
    if (array.storedCount() < width * height * channels) reject("it is cut short");
    into.allocate(width, height, channels, type);
}

/// Takes the next word of a PFM's header, and the one space after it.
double takePfmNumber(std::string_view& rest) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = rest.find_first_not_of(spaces);
    const std::size_t last = rest.find_first_of(spaces, first);
    const auto number = last == std::string_view::npos ? std::nullopt : parseNumber(rest.substr(first, last - first));
    if (!number || !(std::abs(*number) < 1e18)) reject("its PFM header is damaged");
    rest.remove_prefix(last + (rest.substr(last, 2) == "\r\n" ? 2 : 1));
    return *number;
}

}  // namespace

void decodePfmPixels(std::string_view bytes, PixelFile& into) {
    const std::size_t channels = bytes[1] == 'F' ? 3 : 1;
    bytes.remove_prefix(2);
    const auto width = static_cast<std::size_t>(std::max(takePfmNumber(bytes), 0.0));
    const auto height = static_cast<std::size_t>(std::max(takePfmNumber(bytes), 0.0));
    const bool bigEndian = takePfmNumber(bytes) > 0;
    const NpyArray array{.type = "f4", .bigEndian = bigEndian, .data = bytes};
    allocateFor(array, width, height, channels, SampleType::Float32, into);
    // Its rows run from the bottom.
    gatherSamples<float>(array, into.pixels,
                         [&](int x, int y, int c) { return ((((height - 1 - y) * width) + x) * channels) + c; });
}

void decodeNpyPixels(std::string_view bytes, PixelFile& into) {
    const NpyArray array = NpyArray::parse(bytes);
    std::vector<std::size_t> shape = array.shape;
    if (shape.size() == 3 && shape.back() == 1) shape.pop_back();
    while (shape.size() > 2 && shape.front() == 1) shape.erase(shape.begin());
    if (shape.size() != 2) reject("its shape is ({}), and a map's is (height, width)", array.shapeText);
    const std::size_t height = shape[0];
    const std::size_t width = shape[1];
    SampleType type = array.type == "u2" ? SampleType::Uint16 : SampleType::Float32;
    if (array.type == "u1" || array.type == "b1") type = SampleType::Uint8;
    allocateFor(array, width, height, 1, type, into);
    const auto indexOf = [&](int x, int y, int) { return array.firstAxisFastest ? (x * height) + y : (y * width) + x; };
    switch (type) {
        case SampleType::Uint8: return gatherSamples<std::uint8_t>(array, into.pixels, indexOf);
        case SampleType::Uint16: return gatherSamples<std::uint16_t>(array, into.pixels, indexOf);
        case SampleType::Float32: return gatherSamples<float>(array, into.pixels, indexOf);
    }
}

}  // namespace airlight
