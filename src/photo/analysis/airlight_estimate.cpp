#include "photo/analysis/airlight_estimate.h"

#include <array>

#include "core/color.h"
#include "photo/analysis/row_codec.h"

namespace airlight {
namespace {

constexpr std::size_t darkRadius = 7;

/// Each value becomes the least of the 15 that start at it and lie `stride` apart, by doubling the window.
void erodeForward(std::vector<std::uint8_t>& values, std::size_t stride) {
    for (const std::size_t shift : {1, 2, 4, 7}) {
        std::uint8_t* data = values.data();
        const std::size_t offset = shift * stride;
        const std::size_t count = values.size() - offset;
        for (std::size_t i = 0; i < count; ++i) data[i] = std::min(data[i], data[i + offset]);
    }
}

}  // namespace

std::size_t airlightPixelOf(const ColorGuide& guide) {
    const std::size_t width = guide.size.width;
    const std::size_t height = guide.size.height;
    // A white margin leaves windows at the border with only their real pixels.
    const std::size_t stride = width + (2 * darkRadius);
    std::vector<std::uint8_t> dark(stride * (height + (2 * darkRadius)), 255);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const GuideColor color = guide[(y * width) + x];
            dark[((y + darkRadius) * stride) + x + darkRadius] = std::min({color.r, color.g, color.b});
        }
    }
    erodeForward(dark, 1);
    erodeForward(dark, stride);

    std::array<std::size_t, 256> histogram{};
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) ++histogram[dark[(y * stride) + x]];
    }
    const std::size_t wanted = std::max<std::size_t>(1, width * height / 1000);
    std::size_t threshold = histogram.size() - 1;
    std::size_t above = 0;
    while (above + histogram[threshold] < wanted) above += histogram[threshold--];

    std::vector<std::pair<int, std::size_t>> brightest;
    std::size_t ties = wanted - above;
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t level = dark[(y * stride) + x];
            if (level < threshold || (level == threshold && ties == 0)) continue;
            if (level == threshold) --ties;
            brightest.emplace_back(guide[(y * width) + x].grey(), (y * width) + x);
        }
    }
    const auto median = brightest.begin() + (std::ssize(brightest) / 2);
    std::ranges::nth_element(brightest, median);
    return median->second;
}

Vec3 linearColorAt(const PixelView& photo, bool linear, std::size_t pixel) {
    Vec3 color;
    for (int c = 0; c < 3; ++c) {
        const float stored =
            sampleAt(photo, (pixel * photo.channels) + (photo.channels < 3 ? 0 : c)) / whiteOf(photo.type);
        color[c] = std::isfinite(stored) ? applyCurve(curveBetween(linear, true), std::max(stored, 0.0F)) : 1;
    }
    return color;
}

Vec3 estimateAirlight(const PixelView& photo, bool linear, std::size_t pixel, const InverseDepthMap& map) {
    // Networks and stereo often give the sky a depth of this order.
    constexpr float distantMetres = 50;
    const Vec3 palest = linearColorAt(photo, linear, pixel);
    if (map.values[pixel] <= 1 / distantMetres) return palest;

    // A near surface's tint is its own, but its luminance is that of the light from above, if it is white. Fog shows
    // the mean over all directions: that light for one half, and the surfaces for the other.
    const double white = luminanceOf(palest);
    constexpr std::size_t wanted = 16384;
    double sum = 0;
    int count = 0;
    for (std::size_t i = 0; i < photo.pixelCount(); i += (photo.pixelCount() / wanted) | 1U, ++count) {
        sum += std::min(luminanceOf(linearColorAt(photo, linear, i)), white);
    }
    return Vec3((white + (sum / count)) / 2);
}

}  // namespace airlight
