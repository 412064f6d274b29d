#include "photo/analysis/packed_depth.h"

#include <cstdlib>

#include "core/failure.h"

namespace airlight {

void requirePackedDepth(const PixelView& depth) {
    if (depth.type != SampleType::Uint8 || depth.channels < 3) reject("the format carla is 8-bit RGB, and this is not");
    const auto* pixel = static_cast<const std::uint8_t*>(depth.data);
    bool hasColor = false;
    bool hasGrey = false;
    std::size_t redChange = 0;
    std::size_t blueChange = 0;
    for (std::size_t i = 0; i < depth.pixelCount(); ++i, pixel += depth.channels) {
        hasColor = hasColor || pixel[0] != pixel[1] || pixel[0] != pixel[2];
        hasGrey = hasGrey || (pixel[0] > 0 && pixel[0] < 255);
        if (i == 0) continue;
        redChange += std::abs(pixel[0] - pixel[-depth.channels]);
        blueChange += std::abs(pixel[2] - pixel[2 - depth.channels]);
    }
    if (hasGrey && !hasColor) {
        throw Failure({.message = "the depth map is grey, so it is CARLA's picture of its depth and not the numbers",
                       .remedy = "Save it with ColorConverter.Raw"});
    }
    // The lowest byte spans 15 mm, so on real surfaces it is noise, and the highest is smooth.
    if (blueChange > 8 * depth.pixelCount() && blueChange > 4 * redChange) {
        throw Failure({.message = "the depth map's finest steps are in its third channel, so it is BGR",
                       .remedy = "Reverse its colour channels"});
    }
}

void unpackDepth(const PixelView& depth, std::size_t first, std::span<float> values) {
    const std::uint8_t* pixel = static_cast<const std::uint8_t*>(depth.data) + (first * depth.channels);
    for (float& value : values) {
        value = static_cast<float>(pixel[0] + (256 * pixel[1]) + (65536 * pixel[2]));
        pixel += depth.channels;
    }
}

}  // namespace airlight
