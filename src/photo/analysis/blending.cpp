#include "photo/analysis/blending.h"

#include <array>
#include <bit>
#include <cmath>

#include "core/color.h"
#include "photo/analysis/row_codec.h"
#include "photo/analysis/vector_clones.h"

namespace airlight {
namespace {

/// 2^-x for x >= 0, within 3e-7, in a form that vectorises. It is 0 well before floats turn denormal and slow.
[[gnu::always_inline]] inline float negativeExp2(float times) {
    // Floats that are not negative sort as their bits do, and choosing between integers needs no branch.
    constexpr int mostBits = std::bit_cast<int>(80.0F);
    const int bits = std::bit_cast<int>(times);
    const auto x = std::bit_cast<float>(bits < mostBits ? bits : mostBits);
    // Adding this leaves the nearest whole number in the low bits.
    constexpr float rounder = 1 << 23;
    const int whole = std::bit_cast<int>(x + rounder) - std::bit_cast<int>(rounder);
    const float u = (static_cast<float>(whole) - x) * std::numbers::ln2_v<float>;
    const float series =
        1 + u * (1 + u * (0.5F + u * (1 / 6.0F + u * (1 / 24.0F + u * (1 / 120.0F + u * (1 / 720.0F))))));
    const int unlessOpaque = (bits - mostBits) >> 31;
    return series * std::bit_cast<float>(((127 - whole) << 23) & unlessOpaque);
}

AIRLIGHT_VECTOR_CLONES void transmitRow(const float* inverseDepth, const float* slopesSquared, int width, float rowTerm,
                                        float halvingsPerMetre, float* __restrict into) {
    for (int x = 0; x < width; ++x) {
        into[x] = negativeExp2(halvingsPerMetre * std::sqrt(rowTerm + slopesSquared[x]) / inverseDepth[x]);
    }
}

/// Hides even an infinite or NaN sample behind opaque fog.
[[gnu::always_inline]] inline float attenuated(float value, float transmittance) {
    return (transmittance > 0 ? value : 0) * transmittance;
}

/// Repeats each pixel's transmittance for its colours, so that mixing is one flat loop. Alpha gets 1.
template <int Channels>
void broadcastTransmittance(const float* transmittance, std::size_t width, float* __restrict shares) {
    for (std::size_t x = 0; x < width; ++x) {
        for (int c = 0; c < Channels; ++c) {
            shares[(x * Channels) + c] = Channels % 2 == 0 && c == Channels - 1 ? 1 : transmittance[x];
        }
    }
}

AIRLIGHT_VECTOR_CLONES void mixSamples(float* __restrict row, std::size_t count, const float* shares,
                                       const float* light) {
    for (std::size_t i = 0; i < count; ++i) row[i] = attenuated(row[i], shares[i]) + (light[i] * (1 - shares[i]));
}

/// A cut-out is black wherever it has no coverage. Other renders keep their sky there.
bool isCutOut(const PixelView& photo) {
    bool uncovered = false;
    for (std::size_t i = 0; i < photo.pixelCount() * photo.channels; i += photo.channels) {
        if (sampleAt(photo, i + photo.channels - 1) != 0) continue;
        uncovered = true;
        for (int c = 0; c < photo.channels - 1; ++c) {
            if (sampleAt(photo, i + c) != 0) return false;
        }
    }
    return uncovered;
}

class RowBlender {
public:
    RowBlender(const PixelView& photo, SampleEncoding given, const FogTerms& fog, SampleEncoding wanted)
        : fog_(fog),
          channels_(photo.channels),
          colors_(photo.channels < 3 ? 1 : 3),
          given_(given),
          wanted_(wanted),
          toMixed_(curveBetween(true, fog.mixesLight)),
          cutOut_(given.premultiplied && channels_ > colors_ && fog.inscatter.empty() && isCutOut(photo)) {
        const Vec3 light = inChannels(toVector(fog.airlight));
        for (int c = 0; c < 3; ++c) airlight_[c] = applyCurve(toMixed_, static_cast<float>(light[c]));
        for (int i = 0; i < photo.size.width * channels_; ++i) lightRow_.push_back(airlight_[i % channels_ % 3]);
        shares_.resize(lightRow_.size());
    }

    void mix(std::span<float> row, std::size_t firstPixel) {
        if (fog_.inscatter.empty()) {
            constexpr std::array spread{broadcastTransmittance<1>, broadcastTransmittance<2>, broadcastTransmittance<3>,
                                        broadcastTransmittance<4>};
            spread.at(channels_ - 1)(&fog_.transmittance[firstPixel], row.size() / channels_, shares_.data());
            mixSamples(row.data(), row.size(), shares_.data(), lightRow_.data());
        }
        const bool changesAlpha = channels_ > colors_ && (given_.premultiplied || wanted_.premultiplied);
        if (fog_.inscatter.empty() && !changesAlpha) return;
        for (std::size_t x = 0; x < row.size() / channels_; ++x) {
            float* pixel = &row[x * channels_];
            const float transmittance =
                fog_.inscatter.empty() ? fog_.transmittance[firstPixel + x] : mixLayers(pixel, firstPixel + x);
            if (changesAlpha) settleAlpha(pixel, transmittance);
        }
    }

private:
    Vec3 inChannels(Vec3 rgb) const { return colors_ == 1 ? Vec3(luminanceOf(rgb)) : rgb; }

    /// Returns the transmittance's luminance.
    float mixLayers(float* pixel, std::size_t index) const {
        const auto rgbOf = [&](std::span<const float> layer) {
            return inChannels({layer[3 * index], layer[(3 * index) + 1], layer[(3 * index) + 2]});
        };
        const glm::vec3 transmittance = rgbOf(fog_.transmittance);
        const glm::vec3 inscatter = rgbOf(fog_.inscatter);
        for (int c = 0; c < colors_; ++c) {
            // It is the colour of opaque fog that is encoded, as the airlight's is.
            const float opacity = std::max(1 - transmittance[c], 1e-6F);
            pixel[c] =
                attenuated(pixel[c], transmittance[c]) + (opacity * applyCurve(toMixed_, inscatter[c] / opacity));
        }
        return static_cast<float>(luminanceOf(transmittance));
    }

    void settleAlpha(float* pixel, float transmittance) const {
        float& alpha = pixel[colors_];
        if (!given_.premultiplied) {
            for (int c = 0; c < colors_; ++c) pixel[c] *= alpha;
            return;
        }
        const float open = (1 - alpha) * transmittance;
        // What a cut-out's edge leaves uncovered looks into endless fog, as the background beside it does.
        for (int c = 0; cutOut_ && c < colors_; ++c) pixel[c] += open * airlight_[c];
        alpha = cutOut_ || !wanted_.premultiplied ? 1 : 1 - open;
    }

    const FogTerms& fog_;
    int channels_, colors_;
    SampleEncoding given_, wanted_;
    Curve toMixed_;
    bool cutOut_;
    glm::vec3 airlight_{0};
    std::vector<float> lightRow_, shares_;
};

}  // namespace

void findTransmittance(const InverseDepthMap& map, const Lens& lens, double extinction, std::vector<float>& into) {
    into.resize(map.values.size());
    std::vector<float> slopesSquared(map.size.width);
    for (int x = 0; x < map.size.width; ++x)
        slopesSquared[x] = static_cast<float>(std::pow((x - lens.cx) / lens.fx, 2));
    for (int y = 0; y < map.size.height; ++y) {
        transmitRow(&map.values[map.indexOf(0, y)], slopesSquared.data(), map.size.width,
                    static_cast<float>(1 + std::pow((y - lens.cy) / lens.fy, 2)),
                    static_cast<float>(extinction / std::numbers::ln2), &into[map.indexOf(0, y)]);
    }
}

void blend(const PixelView& photo, SampleEncoding given, const FogTerms& fog, SampleEncoding wanted, Pixels& into) {
    into.size = photo.size;
    into.channels = photo.channels;
    into.bytes.resize(into.view().rowBytes() * photo.size.height);
    RowBlender blender(photo, given, fog, wanted);
    std::vector<float> row(std::size_t{1} * photo.size.width * photo.channels);
    for (int y = 0; y < photo.size.height; ++y) {
        decodeRow(photo, y, curveBetween(given.linear, fog.mixesLight), row);
        blender.mix(row, std::size_t{1} * y * photo.size.width);
        encodeRow(row, curveBetween(fog.mixesLight, wanted.linear), y, into);
    }
}

}  // namespace airlight
