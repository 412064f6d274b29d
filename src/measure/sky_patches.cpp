#include "measure/sky_patches.h"

namespace airlight::daylight {

namespace {

constexpr std::array ringSizes{60, 60, 60, 60, 48, 48, 48, 48, 36, 36, 24, 24, 12, 12, 1};
/// The last is a cap of half the height.
constexpr double ringHeight = 90 / (ringSizes.size() - 0.5);

}  // namespace

const SkyPatches& SkyPatches::get() {
    static const SkyPatches patches;
    return patches;
}

SkyPatches::SkyPatches() {
    for (std::size_t ring = 0; ring < ringSizes.size(); ++ring) {
        firsts_.push_back(size());
        const int count = ringSizes.at(ring);
        const double low = static_cast<double>(ring) * ringHeight;
        const double band = std::sin(glm::radians(glm::min(low + ringHeight, 90.0))) - std::sin(glm::radians(low));
        for (int i = 0; i < count; ++i) {
            directions.push_back(directionOf({360 * (i + 0.5) / count, low + (ringHeight / 2)}));
            solidAngles.push_back(2 * pi * band / count);
        }
    }
    firsts_.push_back(size());
}

std::size_t SkyPatches::indexOf(Vec3 direction) const {
    const Bearing bearing = bearingOf(direction);
    const auto ring = static_cast<std::size_t>(bearing.elevation / ringHeight);
    const int count = ringSizes.at(ring);
    return firsts_[ring] + (static_cast<int>(glm::fract(bearing.azimuth / 360) * count) % count);
}

std::array<std::pair<std::size_t, double>, 4> SkyPatches::around(Vec3 direction) const {
    const Bearing bearing = bearingOf(direction);
    const double height = glm::clamp((bearing.elevation / ringHeight) - 0.5, 0.0, ringSizes.size() - 1.000001);
    std::array<std::pair<std::size_t, double>, 4> four;
    for (std::size_t i = 0; i < four.size(); ++i) {
        const std::size_t ring = static_cast<std::size_t>(height) + (i / 2);
        const int count = ringSizes.at(ring);
        const double place = (glm::fract(bearing.azimuth / 360) * count) + count - 0.5;
        four.at(i) = {firsts_[ring] + ((static_cast<std::size_t>(place) + (i % 2)) % count),
                      (i / 2 == 1 ? glm::fract(height) : 1 - glm::fract(height)) *
                          (i % 2 == 1 ? glm::fract(place) : 1 - glm::fract(place))};
    }
    return four;
}

}  // namespace airlight::daylight
