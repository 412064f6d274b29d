#include "optics/standard_skies.h"
#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <mutex>

namespace airlight {

namespace {

// clang-format off
/// For each class of clearness, four coefficients of each of the five terms.
constexpr std::array<std::array<double, 20>, 8> perezTerms{{
    {1.3525, -0.2576, -0.269, -1.4366, -0.767, 0.0007, 1.2734, -0.1233, 2.8, 0.6004, 1.2375, 1, 1.8734, 0.6297, 0.9738, 0.2809, 0.0356, -0.1246, -0.5718, 0.9938},
    {-1.2219, -0.773, 1.4148, 1.1016, -0.2054, 0.0367, -3.9128, 0.9156, 6.975, 0.1774, 6.4477, -0.1239, -1.5798, -0.5081, -1.7812, 0.108, 0.2624, 0.0672, -0.219, -0.4285},
    {-1.1, -0.2515, 0.8952, 0.0156, 0.2782, -0.1812, -4.5, 1.1766, 24.7219, -13.0812, -37.7, 34.8438, -5, 1.5218, 3.9229, -2.6204, -0.0156, 0.1597, 0.4199, -0.5562},
    {-0.5484, -0.6654, -0.2672, 0.7117, 0.7234, -0.6219, -5.6812, 2.6297, 33.3389, -18.3, -62.25, 52.0781, -3.5, 0.0016, 1.1477, 0.1062, 0.4659, -0.3296, -0.0876, -0.0329},
    {-0.6, -0.3566, -2.5, 2.325, 0.2937, 0.0496, -5.6812, 1.8415, 21, -4.7656, -21.5906, 7.2492, -3.5, -0.1554, 1.4062, 0.3988, 0.0032, 0.0766, -0.0656, -0.1294},
    {-1.0156, -0.367, 1.0078, 1.4051, 0.2875, -0.5328, -3.85, 3.375, 14, -0.9999, -7.1406, 7.5469, -3.4, -0.1078, -1.075, 1.5702, -0.0672, 0.4016, 0.3017, -0.4844},
    {-1, 0.0211, 0.5025, -0.5119, -0.3, 0.1922, 0.7023, -1.6317, 19, -5, 1.2438, -1.9094, -4, 0.025, 0.3844, 0.2656, 1.0468, -0.3788, -2.4517, 1.4656},
    {-1.05, 0.0289, 0.426, 0.359, -0.325, 0.1156, 0.7781, 0.0025, 31.0625, -14.5, -46.1148, 55.375, -7.2312, 0.405, 13.35, 0.6234, 1.5, -0.6426, 1.8564, 0.5636},
}};

/// Four of the diffuse light's efficacy, and four of the direct light's.
constexpr std::array<std::array<double, 8>, 8> perezEfficacies{{
    {97.24, -0.46, 12.00, -8.91, 57.20, -4.55, -2.98, 117.12},
    {107.22, 1.15, 0.59, -3.95, 98.99, -3.46, -1.21, 12.38},
    {104.97, 2.96, -5.53, -8.77, 109.83, -4.90, -1.71, -8.81},
    {102.39, 5.59, -13.95, -13.90, 110.34, -5.84, -1.99, -4.56},
    {100.71, 5.94, -22.75, -23.74, 106.36, -3.97, -1.75, -6.16},
    {106.42, 3.83, -36.15, -28.83, 107.19, -1.25, -1.51, -26.73},
    {141.88, 1.90, -53.24, -14.03, 105.75, 0.77, -1.26, -34.44},
    {152.23, 0.35, -45.27, -7.98, 101.18, 1.58, -1.10, -8.29},
}};
// clang-format on

struct SkyCondition {
    std::size_t clearness;
    double brightness, zenith;
};

SkyCondition conditionOf(Daylight watts, double sunHeight) {
    constexpr std::array bounds{1.065, 1.23, 1.5, 1.95, 2.8, 4.5, 6.2};
    constexpr double solarConstant = 1367;
    const double zenith = std::acos(glm::clamp(sunHeight, 0.0, 1.0));
    const double slant = 1.041 * zenith * zenith * zenith;
    const double clearness = (1 + (watts.direct / glm::max(watts.diffuse, 1e-9)) + slant) / (1 + slant);
    // Kasten's air mass.
    const double airMass = 1 / (std::cos(zenith) + (0.15 * std::pow(93.885 - glm::degrees(zenith), -1.253)));
    return {static_cast<std::size_t>(std::ranges::upper_bound(bounds, clearness) - bounds.begin()),
            glm::clamp(watts.diffuse * airMass / solarConstant, 0.01, 0.6), zenith};
}

Daylight efficaciesOf(Daylight watts, double sunHeight, double dewPoint) {
    const auto [clearness, brightness, zenith] = conditionOf(watts, sunHeight);
    const std::array<double, 8>& k = perezEfficacies.at(clearness);
    const double water = std::exp((0.07 * dewPoint) - 0.075);
    return {glm::max(k[4] + (k[5] * water) + (k[6] * std::exp((5.73 * zenith) - 5)) + (k[7] * brightness), 0.0),
            k[0] + (k[1] * water) + (k[2] * std::cos(zenith)) + (k[3] * std::log(brightness))};
}

}  // namespace

Daylight luxOf(Daylight watts, double sunHeight, double dewPoint) {
    const Daylight efficacies = efficaciesOf(watts, sunHeight, dewPoint);
    return {watts.direct * efficacies.direct, watts.diffuse * efficacies.diffuse};
}

StandardSky::StandardSky(Daylight lux, Vec3 toSun) : toSun_(toSun) {
    findTerms(lux);
    constexpr int looks = 256;
    double mean = 0;
    for (int i = 0; i < looks; ++i) {
        mean += perezLuminance(directionOf(
                    {360 * glm::fract(i * std::numbers::phi), glm::degrees(std::asin(std::sqrt((i + 0.5) / looks)))})) /
                looks;
    }
    constexpr double groundReflectance = 0.2;
    ground_ = groundReflectance * mean * (1 + (lux.direct * glm::max(toSun.y, 0.0) / glm::max(lux.diffuse, 1e-9)));
}

void StandardSky::findTerms(Daylight lux) {
    Daylight watts{lux.direct / 100, lux.diffuse / 120};
    for (int round = 0; round < 4; ++round) {
        const Daylight efficacies = efficaciesOf(watts, toSun_.y, 11);
        watts = {lux.direct / glm::max(efficacies.direct, 20.0), lux.diffuse / efficacies.diffuse};
    }
    const SkyCondition condition = conditionOf(watts, toSun_.y);
    const double zenith = condition.zenith;
    // In these classes, dimmer skies than any that were measured would have negative parts.
    const double brightness =
        glm::max(condition.brightness, condition.clearness >= 1 && condition.clearness <= 4 ? 0.2 : 0);
    const std::array<double, 20>& k = perezTerms.at(condition.clearness);
    std::array<double, 5>& terms = terms_.emplace();
    for (std::size_t i = 0; i < terms.size(); ++i)
        terms[i] = k[4 * i] + (k[(4 * i) + 1] * zenith) + (brightness * (k[(4 * i) + 2] + (k[(4 * i) + 3] * zenith)));
    if (condition.clearness > 0) return;
    terms[2] = std::exp(std::pow(brightness * (k[8] + (k[9] * zenith)), k[10])) - k[11];
    terms[3] = k[14] + (brightness * k[15]) - std::exp(brightness * (k[12] + (k[13] * zenith)));
}

double StandardSky::luminance(Vec3 direction) const {
    if (direction.y <= 0) return 0;
    if (!terms_) return 1 + (2 * direction.y);
    return glm::mix(perezLuminance(direction), ground_, 1 / (1 + std::pow(direction.y + 1.01, 20)));
}

double StandardSky::perezLuminance(Vec3 direction) const {
    const auto [a, b, c, d, e] = terms_.value();
    const double cosine = glm::clamp(glm::dot(direction, toSun_), -1.0, 1.0);
    const double gradation = 1 + (a * std::exp(glm::min(b, 0.0) / direction.y));
    return glm::max(gradation * (1 + (c * std::exp(d * std::acos(cosine))) + (e * cosine * cosine)), 1e-6);
}

std::shared_ptr<const Panorama> panoramaOf(const Sky& sky, Vec3 toSun) {
    static std::mutex mutex;
    static std::pair<Sky, Vec3> known;
    static std::shared_ptr<const Panorama> kept;
    const std::scoped_lock lock(mutex);
    const bool perez = sky.model == SkyModel::Perez;
    const std::pair key(sky, perez ? toSun : Vec3(0));
    if (kept && known == key) return kept;

    const StandardSky model =
        perez ? StandardSky({toSun.y > 0 ? sky.directNormal : 0, sky.diffuseHorizontal}, toSun) : StandardSky();
    constexpr int width = 512, height = width / 2;
    std::vector<double> values(std::size_t{width} * height / 2);
    double lux = 0;
    for (int i = 0; i < std::ssize(values); ++i) {
        const Vec2 place = (Vec2(glm::ivec2(i % width, i / width)) + 0.5) * (360.0 / width);
        const Vec3 direction = directionOf({place.x - 180, 90 - place.y});
        values[i] = model.luminance(direction);
        lux += values[i] * direction.y * std::cos(glm::radians(90 - place.y)) * (2 * pi * pi / width / height);
    }
    Panorama panorama{.size = {width, height}, .unit = sky.diffuseHorizontal / pi};
    for (const double value : values)
        panorama.texels.push_back(glm::packHalf4x16(glm::vec4(Vec3(value * pi / lux), 0)));
    panorama.texels.resize(2 * values.size());
    known = key;
    return kept = std::make_shared<const Panorama>(std::move(panorama));
}

}  // namespace airlight
