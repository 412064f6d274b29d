#include "photo/analysis/color_guide.h"

#include <cmath>

namespace airlight {

GuideSampler::GuideSampler(const PixelView& photo, bool linear) : photo_(photo), linear_(linear) {
    if (!linear) return;
    // Linear values may be in any unit, so their logarithmic mean is exposed as a middle grey.
    constexpr std::size_t wanted = 4096;
    double sum = 0;
    int count = 0;
    for (std::size_t i = 0; i < photo.pixelCount(); i += (photo.pixelCount() / wanted) | 1U) {
        const float level = sampleAt(photo, (i * photo.channels) + (photo.channels < 3 ? 0 : 1));
        if (!(level > 0) || std::isinf(level)) continue;
        sum += std::log(level);
        ++count;
    }
    if (count > 0) exposure_ = static_cast<float>(0.25 * std::exp(-sum / count));
}

std::uint8_t GuideSampler::codeOf(std::size_t sample) const {
    float level = sampleAt(photo_, sample);
    if (!(level > 0)) return 0;
    // The curve never clips, so highlights keep their order and their edges.
    level = linear_ ? std::sqrt(1 - (1 / (1 + (level * exposure_)))) : level / whiteOf(photo_.type);
    return static_cast<std::uint8_t>(std::lrint(255 * std::min(level, 1.0F)));
}

GuideColor GuideSampler::operator[](std::size_t index) const {
    const std::size_t first = index * photo_.channels;
    const std::size_t step = photo_.channels < 3 ? 0 : 1;
    if (photo_.type == SampleType::Uint8 && !linear_) {
        const auto* codes = static_cast<const std::uint8_t*>(photo_.data) + first;
        return {codes[0], codes[step], codes[2 * step]};
    }
    return {codeOf(first), codeOf(first + step), codeOf(first + (2 * step))};
}

void ColorGuide::assign(const GuideSampler& sampler) {
    size = sampler.size();
    colors.resize(std::size_t{1} * size.width * size.height);
    for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = sampler[i];
}

}  // namespace airlight
