#include "image/downsampling.h"

#include <algorithm>
#include <array>

namespace airlight {

Size halvedSize(Size size, int halvings) {
    return {std::max(size.width >> halvings, 1), std::max(size.height >> halvings, 1)};
}

void downsample(const Bitmap& bitmap, int halvings, int cutoff, std::span<std::uint8_t> rgba) {
    const std::span<const std::uint8_t> source(bitmap.rgba);
    if (halvings == 0 && cutoff == 0) {
        std::ranges::copy(source, rgba.begin());
        return;
    }
    const std::size_t width = bitmap.size.width;
    const std::size_t height = bitmap.size.height;
    const Size size = halvedSize(bitmap.size, halvings);
    const std::size_t columns = size.width;
    const std::size_t rows = size.height;
    for (std::size_t texel = 0; texel < columns * rows; ++texel) {
        const std::size_t column = texel % columns;
        const std::size_t row = texel / columns;
        std::array<std::uint64_t, 4> sum{};
        std::uint64_t count = 0;
        for (std::size_t y = row * height / rows; y < (row + 1) * height / rows; ++y) {
            for (std::size_t x = column * width / columns; x < (column + 1) * width / columns; ++x, ++count) {
                const std::uint8_t* from = &source[4 * ((y * width) + x)];
                for (int channel = 0; channel < 3; ++channel) sum[channel] += from[channel];
                sum[3] += cutoff == 0 ? from[3] : 255 * static_cast<int>(from[3] >= cutoff);
            }
        }
        for (int channel = 0; channel < 4; ++channel)
            rgba[(4 * texel) + channel] = (sum[channel] + (count / 2)) / count;
    }
}

}  // namespace airlight
