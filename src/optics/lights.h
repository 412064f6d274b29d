// What the sun, the moon and a lamp send out.
#pragma once

#include <airlight/scene.h>

#include "core/math.h"
#include "optics/light_profile.h"

namespace airlight {

/// The sun and the moon are both about this many radians in radius.
constexpr double bodyAngularRadius = 0.533 / 2 * pi / 180;

/// Parallel light.
struct DirectionalLight {
    Vec3 toLight{0, 1, 0};
    Vec3 illuminance{0};  ///< Lux on a facing surface, above air and fog.
    SkyRole role = SkyRole::None;
    bool disc = false;
    bool shadows = true;
    double fogGain = 1;
    Color ambient = Color::grey(0), diffuse{}, specular{};

    bool operator==(const DirectionalLight&) const = default;
};

inline bool isBody(const DirectionalLight& beam) { return beam.role != SkyRole::None; }

struct MoonFace {
    Vec3 toMoon, toSun;
    double phase;
    Vec3 illuminance;

    bool operator==(const MoonFace&) const = default;
};

/// What the camera alone sees beyond the air.
struct NightSky {
    std::optional<MoonFace> moon;
    std::optional<glm::dmat3> worldFromStars;

    /// cd/m2, of the upper air and of the stars that are too faint to tell apart.
    double glow() const { return worldFromStars ? 2.2e-4 : 0; }

    bool operator==(const NightSky&) const = default;
};

/// The sun's or the moon's own colour, of luminance 1.
Vec3 bodyColor(SkyRole role);

/// Candela at its peak, or lux if directional.
double intensityOf(const Light& light, double unset = 1000);

/// Candela at the peak of a lamp's IES profile.
double intensityOf(const Light& light, const LightProfile& profile);

/// Writes out that intensity and the roll that keeps the profile level, and takes away the lamp's cone.
void settleProfile(Light& light, const LightProfile& profile);

/// Columns: toward a lamp's IES planes C0 and C90, and its nadir. They start as east, north and down, and take the
/// shortest turn to the lamp's direction.
glm::dmat3 profileFrameOf(const Light& light);

/// `north` is true north's clockwise angle from -Z.
DirectionalLight beamOf(const Sun& sun, double north);
DirectionalLight beamOf(const Moon& moon, double north);
DirectionalLight beamOf(const Light& light);

}  // namespace airlight
