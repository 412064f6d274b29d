#include "image/tone_mapping.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/color.h"
#include "image/cube_lut.h"

namespace airlight {
namespace {

struct Plane {
    glm::ivec2 size;
    std::vector<glm::vec3> texels;

    Vec2 centreOf(int index) const { return (Vec2(glm::ivec2(index % size.x, index / size.x)) + 0.5) / Vec2(size); }

    glm::vec3 at(Vec2 uv) const {
        const Vec2 place = glm::clamp(uv * Vec2(size) - 0.5, Vec2(0), Vec2(size - 1));
        const glm::ivec2 low(place);
        const glm::ivec2 high = glm::min(low + 1, size - 1);
        const glm::vec2 share = place - Vec2(low);
        const auto row = [&](int y) {
            return glm::mix(texels[(y * size.x) + low.x], texels[(y * size.x) + high.x], share.x);
        };
        return glm::mix(row(low.y), row(high.y), share.y);
    }

    /// Adds the mean of four taps of another, `spread` of its texels to each side.
    void addBlurred(const Plane& other, double spread) {
        texels.resize(static_cast<std::size_t>(size.x) * size.y);
        for (int i = 0; i < size.x * size.y; ++i) {
            for (const Vec2 corner : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)})
                texels[i] += other.at(centreOf(i) + corner * spread / Vec2(other.size)) / 4.0F;
        }
    }
};

std::vector<Plane> pyramidOf(const Plane& sharp) {
    std::vector<Plane> levels{{(sharp.size + 3) / 4, {}}};
    while (std::max(levels.back().size.x, levels.back().size.y) > 8)
        levels.push_back({(levels.back().size + 1) / 2, {}});
    for (std::size_t i = 0; i < levels.size(); ++i) levels[i].addBlurred(i == 0 ? sharp : levels[i - 1], 1);
    return levels;
}

double meteredEv100(const Plane& picture) {
    const Plane grid{{64, 64}, {}};
    std::vector<double> stops;
    for (int i = 0; i < grid.size.x * grid.size.y; ++i) {
        const double luminance = luminanceOf(picture.at(grid.centreOf(i)));
        if (luminance > 0) stops.push_back(glm::max(std::log2(luminance), -24.0));
    }
    if (stops.empty()) return 0;
    std::ranges::sort(stops);
    const auto count = static_cast<double>(stops.size());
    const auto meanBetween = [&](Vec2 ranks) {
        double sum = 0;
        for (int i = 0; i < count; ++i)
            sum += glm::max(glm::min(i + 1.0, ranks.y) - glm::max(1.0 * i, ranks.x), 0.0) * stops[i];
        return sum / (ranks.y - ranks.x);
    };
    const double highlights = meanBetween(count * Vec2(0.88, 0.98));
    double dark = 0;
    for (const double stop : stops) dark += glm::clamp((highlights - 7 - stop) / 2, 0.0, 1.0);
    const double midtones = glm::max(meanBetween(dark + (count - dark) * Vec2(0.15, 0.85)), highlights - 4);
    const double ev100 = ((midtones + highlights - std::log2(0.2 * 0.8)) / 2) - std::log2(1.2);
    return glm::max(ev100 + glm::clamp(0.15 * (7 - ev100), 0.0, 2.0), -8.0);
}

Vec3 filmic(Vec3 color) {
    constexpr double grey = 0.18;
    const auto bled = [](Vec3 rgb, double share) { return glm::mix(rgb, Vec3((rgb.r + rgb.g + rgb.b) / 3), share); };
    const Vec3 exposed = bled(color, 0.1) / grey;
    const Vec3 raised = exposed * glm::sqrt(exposed);
    return bled(raised / (raised + (1 - grey) / grey), -0.1);
}

Vec3 seenByRods(Vec3 color, double luminance, double ev100, double strength) {
    const double rods = strength * (1 - glm::smoothstep(-2.0, 2.5, ev100)) *
                        (1 - glm::smoothstep(-4.0, 1.5, std::log2(glm::max(luminance, 1e-9))));
    return glm::mix(color, glm::dot(color, Vec3(0.06, 0.6, 0.34)) * Vec3(0.6, 1, 1.9), rods);
}

Vec3 neutral(Vec3 color) {
    constexpr double knee = 0.76;
    const double least = glm::min(-largest(-color), 0.08);
    color -= least - (least * least / 0.16);
    const double peak = glm::max(largest(color), knee);
    const double compressed = 1 - ((1 - knee) * (1 - knee) / (peak + 1 - (2 * knee)));
    return glm::mix(Vec3(compressed), color * compressed / peak, 1 / (1 + (0.15 * (peak - compressed))));
}

}  // namespace

void toneMap(Picture& picture, const Exposure& exposure, const ColorLut* lut) {
    Plane sharp{{picture.size.width, picture.size.height}, {}};
    const std::vector<float>& radiance = picture.radiance;
    for (std::size_t i = 0; i < radiance.size(); i += 4)
        sharp.texels.emplace_back(radiance[i], radiance[i + 1], radiance[i + 2]);
    std::vector<Plane> glare = pyramidOf(sharp);
    picture.ev100 = (exposure.ev100 ? *exposure.ev100 : meteredEv100(glare.front())) - exposure.compensation;
    for (std::size_t i = glare.size() - 1; i > 0; --i) glare[i - 1].addBlurred(glare[i], 0.6);

    const glm::dmat3 gain = whiteBalance(exposure.whiteBalance) / (1.2 * std::exp2(picture.ev100));
    std::minstd_rand random;
    const auto unit = [&] { return static_cast<double>(random()) / std::minstd_rand::max(); };
    picture.display.assign(radiance.size(), 255);
    for (int i = 0; i < std::ssize(sharp.texels); ++i) {
        const Vec3 spread = Vec3(glare.front().at(sharp.centreOf(i))) / static_cast<double>(glare.size());
        const Vec3 light = glm::mix(Vec3(sharp.texels[i]), spread, exposure.bloom);
        Vec3 color = glm::clamp(gain * light, 0.0, 1e6);
        if (exposure.toneMap == ToneMap::Filmic)
            color = seenByRods(color, luminanceOf(light), picture.ev100, exposure.nightVision);
        if (isGraded(exposure)) color = glm::min(shared::graded(color, gradeOf(exposure), sharp.centreOf(i)), 1e6F);
        if (exposure.toneMap == ToneMap::Filmic) color = filmic(color);
        if (exposure.toneMap == ToneMap::Neutral) color = neutral(color);
        for (int channel = 0; channel < 3; ++channel)
            color[channel] = srgbFromLinear(glm::clamp(color[channel], 0.0, 1.0));
        if (lut != nullptr) color = glm::clamp(lookUp(*lut, color), 0.0F, 1.0F);
        const double first = unit();
        const double dither = first - unit();
        for (int channel = 0; channel < 3; ++channel) {
            const double code = 255 * color[channel];
            picture.display[(std::size_t{4} * i) + channel] =
                static_cast<std::uint8_t>(std::lround(code + (dither * std::min({code, 255 - code, 1.0}))));
        }
    }
}

}  // namespace airlight
