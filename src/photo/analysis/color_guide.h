// A photograph as 8-bit colours, by which depth is filled and its edges are placed.
#pragma once

#include <airlight/pixels.h>

#include <algorithm>
#include <cstdlib>

namespace airlight {

struct GuideColor {
    std::uint8_t r = 0, g = 0, b = 0;

    int grey() const { return ((77 * r) + (150 * g) + (29 * b)) / 256; }
};

/// The largest difference in any channel, in codes.
inline int contrastOf(GuideColor a, GuideColor b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Gives single pixels, so that a picture that needs no repair is never converted.
class GuideSampler {
public:
    GuideSampler(const PixelView& photo, bool linear);

    GuideColor operator[](std::size_t index) const;
    Size size() const { return photo_.size; }

private:
    std::uint8_t codeOf(std::size_t sample) const;

    PixelView photo_;
    bool linear_;
    float exposure_ = 1;
};

struct ColorGuide {
    Size size;
    std::vector<GuideColor> colors;

    void assign(const GuideSampler& sampler);
    GuideColor operator[](std::size_t index) const { return colors[index]; }
};

/// The value as it is stored.
inline float sampleAt(const PixelView& pixels, std::size_t index) {
    if (pixels.type == SampleType::Uint8) return static_cast<const std::uint8_t*>(pixels.data)[index];
    if (pixels.type == SampleType::Uint16) return static_cast<const std::uint16_t*>(pixels.data)[index];
    return static_cast<const float*>(pixels.data)[index];
}

constexpr float whiteOf(SampleType type) {
    if (type == SampleType::Float32) return 1;
    return type == SampleType::Uint8 ? 255 : 65535;
}

}  // namespace airlight
