// Every light of a scene, with the sun and the moon settled.
#pragma once

#include <airlight/scene.h>

#include <span>

#include "scene/firmament.h"

namespace airlight {

/// The sun and the moon are both about this many radians in radius.
constexpr double bodyAngularRadius = 0.533 / 2 * pi / 180;

/// Parallel light.
struct Beam {
    Vec3 toLight{0, 1, 0};
    Vec3 illuminance{0};  ///< Lux on a facing surface, above air and fog.
    SkyRole role = SkyRole::None;
    bool disc = false;
    bool shadows = true;
    double fogGain = 1;
    Color ambient = Color::grey(0), diffuse{}, specular{};

    bool operator==(const Beam&) const = default;
};

struct Illumination {
    std::vector<Beam> beams;   ///< The sun and the moon come first. Those that are off are left out.
    std::vector<Light> lamps;  ///< Points and spots.
    Firmament firmament;

    bool operator==(const Illumination&) const = default;
};

/// Of a scene whose place is settled.
Illumination resolveLights(const Scene& scene, std::span<const Light> modelLights);

/// The [[light]] that is the sun or the moon, or null.
const Light* lightInRole(const Scene& scene, SkyRole role);

/// The sun's or the moon's own colour, of luminance 1.
Vec3 bodyColor(SkyRole role);

/// Candela, or lux if directional.
double intensityOf(const Light& light, double unset = 1000);

/// That, times the colour.
Vec3 strengthOf(const Light& light);

/// Columns: toward a lamp's IES planes C0 and C90, and its nadir. They start as east, north and down, and take the
/// shortest turn to the lamp's direction.
glm::dmat3 profileFrameOf(const Light& light);

/// From true north.
Bearing anglesOf(const Sun& sun);
Bearing anglesOf(const Moon& moon);

double illuminanceOf(const Moon& moon);

/// The sun as a [sun] table, wherever it comes from.
Sun effectiveSun(const Scene& scene, std::span<const Light> modelLights);

/// Points the sun or the moon from true north, whether it is a table, a [[light]] or a model's light. Its strength and
/// colour stay.
void aimBody(Scene& scene, std::span<const Light> modelLights, SkyRole role, Bearing bearing);

}  // namespace airlight
