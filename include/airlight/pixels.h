// Pixels in their own sample type. Rows run from the top with no gap, and a pixel's channels lie together.
#pragma once

#include <airlight/types.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace airlight {

enum class SampleType { Uint8, Uint16, Float32 };

constexpr std::size_t bytesOf(SampleType type) { return std::size_t{1} << static_cast<unsigned>(type); }

/// Someone else's pixels.
struct PixelView {
    Size size{};
    int channels = 1;
    SampleType type = SampleType::Uint8;
    const void* data = nullptr;

    std::size_t pixelCount() const { return static_cast<std::size_t>(size.width) * size.height; }
    std::size_t rowBytes() const { return bytesOf(type) * channels * size.width; }
};

struct Pixels {
    Size size{};
    int channels = 1;
    SampleType type = SampleType::Uint8;
    std::vector<std::uint8_t> bytes{};

    PixelView view() const { return {size, channels, type, bytes.data()}; }
};

}  // namespace airlight
