#include "photo/veil/blending.h"

#include <array>
#include <bit>
#include <cmath>

#include "core/color.h"
#include "photo/veil/row_codec.h"
#include "photo/veil/vector_clones.h"

namespace airlight {
namespace {

/// 2^-x for x >= 0, within 3e-7, in a form that vectorises. Past a float's range it is 0.
inline float halved(float times) {
    constexpr float most = 126;
    const float x = std::min(times, most);
    const int whole = static_cast<int>(x + 0.5F);  // NOLINT(bugprone-incorrect-roundings): never negative
    const float rest = (whole - x) * std::numbers::ln2_v<float>;
    float series = 1 / 720.0F;
    for (const float term : {1 / 120.0F, 1 / 24.0F, 1 / 6.0F, 0.5F, 1.0F, 1.0F}) series = (series * rest) + term;
    return times < most ? series * std::bit_cast<float>((127 - whole) << 23) : 0;
}

AIRLIGHT_VECTOR_CLONES void transmitRow(const float* nearness, std::span<const float> slopesSquared, float rowTerm,
                                        float halvingsPerMetre, float* into) {
    for (std::size_t x = 0; x < slopesSquared.size(); ++x) {
        into[x] = halved(halvingsPerMetre * std::sqrt(rowTerm + slopesSquared[x]) / nearness[x]);
    }
}

/// Hides even an infinite or NaN sample behind opaque fog.
inline float dimmed(float value, float transmittance) { return transmittance > 0 ? value * transmittance : 0; }

template <std::size_t Channels>
[[gnu::always_inline]] inline void mixPixels(std::span<float> row, const float* transmittance, glm::vec3 airlight) {
    constexpr int colors = Channels < 3 ? 1 : 3;
    for (std::size_t x = 0; x < row.size() / Channels; ++x) {
        const float share = transmittance[x];
        for (int c = 0; c < colors; ++c) {
            float& value = row[(x * Channels) + c];
            value = dimmed(value, share) + (airlight[c] * (1 - share));
        }
    }
}

AIRLIGHT_VECTOR_CLONES void mixEvenRow(std::span<float> row, int channels, const float* transmittance,
                                       glm::vec3 airlight) {
    switch (channels) {
        case 1: return mixPixels<1>(row, transmittance, airlight);
        case 2: return mixPixels<2>(row, transmittance, airlight);
        case 3: return mixPixels<3>(row, transmittance, airlight);
        default: return mixPixels<4>(row, transmittance, airlight);
    }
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
    RowBlender(const PixelView& photo, SampleMeaning given, const Veil& veil, SampleMeaning wanted)
        : veil_(veil),
          channels_(photo.channels),
          colors_(photo.channels < 3 ? 1 : 3),
          given_(given),
          wanted_(wanted),
          toMixed_(curveBetween(true, veil.mixesLight)),
          cutOut_(given.premultiplied && channels_ > colors_ && veil.inscatter.empty() && isCutOut(photo)) {
        const Vec3 light = inChannels(toVector(veil.airlight));
        for (int c = 0; c < 3; ++c) airlight_[c] = applyCurve(toMixed_, static_cast<float>(light[c]));
    }

    void mix(std::span<float> row, std::size_t firstPixel) const {
        if (veil_.inscatter.empty()) mixEvenRow(row, channels_, &veil_.transmittance[firstPixel], airlight_);
        const bool changesAlpha = channels_ > colors_ && (given_.premultiplied || wanted_.premultiplied);
        if (veil_.inscatter.empty() && !changesAlpha) return;
        for (std::size_t x = 0; x < row.size() / channels_; ++x) {
            float* pixel = &row[x * channels_];
            const float transmittance =
                veil_.inscatter.empty() ? veil_.transmittance[firstPixel + x] : mixLayers(pixel, firstPixel + x);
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
        const glm::vec3 transmittance = rgbOf(veil_.transmittance);
        const glm::vec3 inscatter = rgbOf(veil_.inscatter);
        for (int c = 0; c < colors_; ++c) {
            // It is the colour of opaque fog that is encoded, as the airlight's is.
            const float opacity = std::max(1 - transmittance[c], 1e-6F);
            pixel[c] = dimmed(pixel[c], transmittance[c]) + (opacity * applyCurve(toMixed_, inscatter[c] / opacity));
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

    const Veil& veil_;
    int channels_, colors_;
    SampleMeaning given_, wanted_;
    Curve toMixed_;
    bool cutOut_;
    glm::vec3 airlight_{0};
};

}  // namespace

void findTransmittance(const NearnessMap& map, const Lens& lens, double extinction, std::vector<float>& into) {
    into.resize(map.values.size());
    std::vector<float> slopesSquared(map.size.width);
    for (int x = 0; x < map.size.width; ++x)
        slopesSquared[x] = static_cast<float>(std::pow((x - lens.cx) / lens.fx, 2));
    for (int y = 0; y < map.size.height; ++y) {
        transmitRow(&map.values[map.indexOf(0, y)], slopesSquared,
                    static_cast<float>(1 + std::pow((y - lens.cy) / lens.fy, 2)),
                    static_cast<float>(extinction / std::numbers::ln2), &into[map.indexOf(0, y)]);
    }
}

void blend(const PixelView& photo, SampleMeaning given, const Veil& veil, SampleMeaning wanted, Pixels& into) {
    into.size = photo.size;
    into.channels = photo.channels;
    into.bytes.resize(into.view().rowBytes() * photo.size.height);
    const RowBlender blender(photo, given, veil, wanted);
    std::vector<float> row(std::size_t{1} * photo.size.width * photo.channels);
    for (int y = 0; y < photo.size.height; ++y) {
        decodeRow(photo, y, curveBetween(given.linear, veil.mixesLight), row);
        blender.mix(row, std::size_t{1} * y * photo.size.width);
        encodeRow(row, curveBetween(veil.mixesLight, wanted.linear), y, into);
    }
}

}  // namespace airlight
