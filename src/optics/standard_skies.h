// The CIE overcast sky, and Perez's all-weather sky (1993) with his efficacies (1990).
#pragma once

#include <airlight/scene.h>
#include <array>
#include <memory>
#include "optics/panorama.h"

namespace airlight {

inline bool isStandard(const Sky& sky) { return sky.model == SkyModel::Overcast || sky.model == SkyModel::Perez; }

/// Direct normal and diffuse horizontal.
struct Daylight {
    double direct = 0, diffuse = 0;
};

/// From W/m2. `sunHeight` is the sine of the sun's elevation.
Daylight luxOf(Daylight watts, double sunHeight, double dewPoint = 11);

class StandardSky {
public:
    /// CIE overcast.
    StandardSky() = default;

    /// Perez's. Over its lowest ten degrees it fades toward the ground's luminance, as Radiance's gendaylit has it.
    StandardSky(Daylight lux, Vec3 toSun);

    /// Up to a factor. It is 0 under the horizon.
    double luminance(Vec3 direction) const;

private:
    void findTerms(Daylight lux);
    double perezLuminance(Vec3 direction) const;

    std::optional<std::array<double, 5>> terms_;
    Vec3 toSun_{0, 1, 0};
    double ground_ = 0;
};

/// Of a standard sky, in cd/m2. The last one is kept.
std::shared_ptr<const Panorama> panoramaOf(const Sky& sky, Vec3 toSun);

}  // namespace airlight
