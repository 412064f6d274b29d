// What the camera alone sees beyond the air: the moon's face, the stars and the airglow.
#pragma once

#include <vector>

#include "scene/viewpoint.h"

namespace airlight {

struct MoonFace {
    Vec3 toMoon, toSun;
    double phase;
    Vec3 illuminance;

    bool operator==(const MoonFace&) const = default;
};

struct Firmament {
    std::optional<MoonFace> moon;
    std::optional<glm::dmat3> worldFromStars;

    /// cd/m2, of the upper air and of the stars that are too faint to tell apart.
    double glow() const { return worldFromStars ? 2.2e-4 : 0; }

    bool operator==(const Firmament&) const = default;
};

struct Speck {
    glm::vec3 radiance;
    std::uint32_t pixel;  ///< Row by row from the top.
};

/// Each pixel that holds a part of the moon or a star, once, in order.
std::vector<Speck> specksOf(const Firmament& firmament, const Viewpoint& eye, Size size);

/// One light's disc alone, evenly bright.
std::vector<Speck> specksOfDisc(Vec3 toLight, Vec3 illuminance, const Viewpoint& eye, Size size);

}  // namespace airlight
