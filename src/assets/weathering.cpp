#include "assets/weathering.h"
#include <algorithm>
#include <cmath>
#include <numeric>
#include <pcg_random.hpp>
#include "core/color.h"

namespace airlight {

namespace {

constexpr int weatheringSide = 256;

/// Octaves of gradient noise that wraps round, with mean 0 and variance 1.
std::vector<float> tilingNoise(int coarsest, int finest, float gain, pcg32& rng) {
    std::vector<float> sum(std::size_t{weatheringSide} * weatheringSide);
    float amplitude = 1;
    for (int cells = coarsest; cells <= finest; cells *= 2, amplitude *= gain) {
        std::vector<glm::vec2> gradients(static_cast<std::size_t>(cells) * cells);
        for (glm::vec2& gradient : gradients)
            gradient = glm::vec2{static_cast<float>(rng()), static_cast<float>(rng())} * 0x1p-31F - 1.0F;
        const glm::ivec2 shift{static_cast<int>(rng(weatheringSide)), static_cast<int>(rng(weatheringSide))};
        for (int i = 0; i < std::ssize(sum); ++i) {
            const glm::vec2 place = (glm::vec2(glm::ivec2(i % weatheringSide, i / weatheringSide) + shift) + 0.5F) *
                                    (static_cast<float>(cells) / weatheringSide);
            const glm::ivec2 low(place);
            const glm::vec2 within = place - glm::vec2(low);
            const glm::vec2 eased = within * within * (3.0F - 2.0F * within);
            const auto at = [&](int x, int y) {
                return glm::dot(gradients[((low.y + y) % cells * cells) + ((low.x + x) % cells)],
                                within - glm::vec2(x, y));
            };
            sum[i] += amplitude *
                      glm::mix(glm::mix(at(0, 0), at(1, 0), eased.x), glm::mix(at(0, 1), at(1, 1), eased.x), eased.y);
        }
    }
    const auto count = static_cast<float>(sum.size());
    const float mean = std::reduce(sum.begin(), sum.end()) / count;
    const float spread =
        std::sqrt((std::inner_product(sum.begin(), sum.end(), sum.begin(), 0.0F) / count) - (mean * mean));
    for (float& value : sum) value = (value - mean) / spread;
    return sum;
}

Bitmap makeWeathering() {
    pcg32 rng(1);
    const std::vector<float> mottle = tilingNoise(4, 128, 0.85F, rng);
    const std::vector<float> hollows = tilingNoise(4, 32, 0.45F, rng);
    std::vector<std::uint8_t> rgba;
    for (int i = 0; i < std::ssize(mottle); ++i) {
        const auto at = [&](int x, int y) {
            return mottle[(((i / weatheringSide) + y + weatheringSide) % weatheringSide * weatheringSide) +
                          ((i + x + weatheringSide) % weatheringSide)];
        };
        const float level = 0.5F * std::erfc(-hollows[i] / std::numbers::sqrt2_v<float>);
        for (const float value : {0.5F + (0.14F * mottle[i]), level, 0.5F + (0.14F * (at(1, 0) - at(-1, 0))),
                                  0.5F + (0.14F * (at(0, 1) - at(0, -1)))})
            rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * std::clamp(value, 0.0F, 1.0F))));
    }
    return {{weatheringSide, weatheringSide}, std::move(rgba)};
}

}  // namespace

const std::shared_ptr<const Bitmap>& weatheringTexture() {
    static const auto texture = std::make_shared<const Bitmap>(makeWeathering());
    return texture;
}

std::array<glm::dmat2, 3> weatheringScales() {
    const auto tiled = [](double metres, double angle) {
        return glm::dmat2(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)) / metres;
    };
    return {tiled(1.3, 0), tiled(11.7, 0.6), tiled(131, 1.9)};
}

double patternOf(const Ground& ground) {
    const Material& material = ground.material;
    return ground.pattern.value_or(material.baseColor == Ground{}.material.baseColor && material.texture.empty() ? 1
                                                                                                                 : 0);
}

glm::dvec4 meanOf(const Bitmap& bitmap, TextureContent content) {
    const std::size_t stride = 4 * ((bitmap.rgba.size() / 16384) | 1U);
    glm::dvec4 sum(0);
    double count = 0;
    for (std::size_t at = 0; at < bitmap.rgba.size(); at += stride, ++count) {
        for (int i = 0; i < 4; ++i) {
            sum[i] += content == TextureContent::Color && i < 3 ? linearFromSrgb(bitmap.rgba[at + i] / 255.0)
                                                                : bitmap.rgba[at + i] / 255.0;
        }
    }
    return sum / count;
}

}  // namespace airlight
