#include "assets/terrain/land_cover.h"

#include <cmath>

#include "core/noise.h"

namespace airlight {

Vec3 landCoverAt(Vec3 point, double steepness) {
    constexpr double treeLine = 1250;
    constexpr double snowLine = 1650;
    const double broad = fractalNoise(point / 420.0, 3, 1);
    const double fine = fractalNoise(point / 70.0, 5, 2);
    const double height = point.y + (55 * broad) + (25 * fine);
    const double bare = steepness + (0.05 * (broad + fine)) + (0.45 * glm::smoothstep(treeLine, snowLine, height));
    Vec3 color(0.095, 0.135, 0.04);
    const auto cover = [&](Vec3 with, double from, double to, double measure) {
        color = glm::mix(color, with, glm::smoothstep(from, to, measure));
    };
    cover({0.03, 0.056, 0.026}, -0.5, 0.1, broad + (0.4 * fine) + (5 * (glm::min(steepness, 0.45) - 0.2)));
    cover({0.15, 0.135, 0.065}, treeLine - 130, treeLine + 70, height);
    cover({0.135, 0.13, 0.125}, 0.9, 1.2, bare);
    color *= std::exp((0.07 * fine) + (0.16 * fractalNoise(point / 1.6, 5, 3)));
    cover({0.85, 0.87, 0.9}, snowLine - 30, snowLine + 50, height - (450 * glm::max(steepness - 0.75, 0.0)));
    return color;
}

}  // namespace airlight
