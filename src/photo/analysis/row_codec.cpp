#include "photo/analysis/row_codec.h"

#include <array>
#include <cmath>

#include "core/color.h"
#include "photo/analysis/color_guide.h"
#include "photo/analysis/vector_clones.h"

namespace airlight {
namespace {

template <class Entry, class Function>
std::vector<Entry> tabulate(int last, const Function& function) {
    std::vector<Entry> table(last + 1);
    for (int i = 0; i <= last; ++i) table[i] = static_cast<Entry>(function(1.0 * i / last));
    return table;
}

template <class Sample>
void decodeSamples(const Sample* samples, Curve curve, std::span<float> row) {
    constexpr int white = std::numeric_limits<Sample>::max();
    if (curve == Curve::ToLinear) {
        static const std::vector<float> table = tabulate<float>(white, linearFromSrgb);
        for (std::size_t i = 0; i < row.size(); ++i) row[i] = table[samples[i]];
        return;
    }
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = samples[i] * (1.0F / white);
}

/// NaN becomes 0.
[[gnu::always_inline]] inline float saturated(float value) {
    const float positive = value > 0 ? value : 0;
    return positive < 1 ? positive : 1;
}

AIRLIGHT_VECTOR_CLONES void quantize(const float* values, std::size_t count, float white, std::uint16_t* codes) {
    for (std::size_t i = 0; i < count; ++i) {
        // Never negative, so truncation rounds it.
        const float raised = (saturated(values[i]) * white) + 0.5F;
        codes[i] = static_cast<std::uint16_t>(static_cast<int>(raised));
    }
}

void encodeBytes(std::span<const float> row, Curve curve, std::uint8_t* samples) {
    // A step of this table is a fifth of a code where sRGB is steepest.
    constexpr int last = 16383;
    static const auto table =
        tabulate<std::uint8_t>(last, [](double v) { return std::round(255 * srgbFromLinear(v)); });
    const std::uint8_t* codeOf = table.data();
    std::array<std::uint16_t, 512> codes{};
    for (std::size_t first = 0; first < row.size(); first += codes.size()) {
        const std::size_t count = std::min(codes.size(), row.size() - first);
        quantize(&row[first], count, curve == Curve::ToSrgb ? last : 255, codes.data());
        if (curve == Curve::ToSrgb) {
            for (std::size_t i = 0; i < count; ++i) samples[first + i] = codeOf[codes[i]];
        } else {
            std::copy_n(codes.begin(), count, samples + first);
        }
    }
}

void encodeWords(std::span<const float> row, Curve curve, std::uint16_t* samples) {
    if (curve != Curve::ToSrgb) return quantize(row.data(), row.size(), 65535, samples);
    // sRGB is nearly straight in the square root of light, so a short table of that interpolates well.
    constexpr int last = 4096;
    static const auto table =
        tabulate<float>(last, [](double root) { return (65535 * srgbFromLinear(root * root)) + 0.5; });
    for (std::size_t i = 0; i < row.size(); ++i) {
        const float place = last * std::sqrt(saturated(row[i]));
        const int below = std::min(static_cast<int>(place), last - 1);
        samples[i] = static_cast<std::uint16_t>(table[below] + ((place - below) * (table[below + 1] - table[below])));
    }
}

void encodeSamples(std::span<const float> row, Curve curve, SampleType type, std::uint8_t* bytes) {
    if (type == SampleType::Uint8) return encodeBytes(row, curve, bytes);
    if (type == SampleType::Uint16) return encodeWords(row, curve, reinterpret_cast<std::uint16_t*>(bytes));
    std::ranges::copy(row, reinterpret_cast<float*>(bytes));
}

}  // namespace

float applyCurve(Curve curve, float value) {
    if (curve == Curve::None) return value;
    return static_cast<float>(curve == Curve::ToLinear ? linearFromSrgb(value) : srgbFromLinear(value));
}

void decodeRow(const PixelView& pixels, int y, Curve curve, std::span<float> row) {
    const std::size_t first = y * row.size();
    if (pixels.type == SampleType::Uint8) {
        decodeSamples(static_cast<const std::uint8_t*>(pixels.data) + first, curve, row);
    } else if (pixels.type == SampleType::Uint16) {
        decodeSamples(static_cast<const std::uint16_t*>(pixels.data) + first, curve, row);
    } else {
        std::copy_n(static_cast<const float*>(pixels.data) + first, row.size(), row.begin());
    }
    if (curve == Curve::None) return;
    if (pixels.type == SampleType::Float32 || curve == Curve::ToSrgb) {
        for (float& value : row) value = applyCurve(curve, value);
    }
    for (std::size_t i = pixels.channels - 1; pixels.channels % 2 == 0 && i < row.size(); i += pixels.channels) {
        row[i] = sampleAt(pixels, first + i) / whiteOf(pixels.type);
    }
}

void encodeRow(std::span<float> row, Curve curve, int y, Pixels& pixels) {
    const std::size_t channels = pixels.channels;
    const bool tabulated = curve == Curve::ToSrgb && pixels.type != SampleType::Float32;
    for (std::size_t i = 0; curve != Curve::None && !tabulated && i < row.size(); ++i) {
        if (channels % 2 == 1 || i % channels != channels - 1) row[i] = applyCurve(curve, row[i]);
    }
    std::uint8_t* bytes = &pixels.bytes[y * pixels.view().rowBytes()];
    encodeSamples(row, tabulated ? curve : Curve::None, pixels.type, bytes);
    for (std::size_t i = channels - 1; tabulated && channels % 2 == 0 && i < row.size(); i += channels) {
        const long code = std::lrint(saturated(row[i]) * whiteOf(pixels.type));
        if (pixels.type == SampleType::Uint8) {
            bytes[i] = code;
        } else {
            reinterpret_cast<std::uint16_t*>(bytes)[i] = code;
        }
    }
}

}  // namespace airlight
