#include "optics/lights.h"

#include <airlight/area_light.h>
#include "core/color.h"
#include "optics/magnitudes.h"

namespace airlight {
namespace {

// Moon dust reflects red better than blue.
constexpr double moonTemperature = 4800;

template <class Body>
DirectionalLight beamOfBody(const Body& body, double illuminance, SkyRole role, double north) {
    const Vec3 color = body.color ? toVector(*body.color) : bodyColor(role);
    const Bearing angles = anglesOf(body);
    return {directionOf({angles.azimuth + north, angles.elevation}), color * (body.hidden ? 0 : illuminance), role,
            body.disc};
}

}  // namespace

Bearing anglesOf(const Sun& sun) { return {sun.azimuth.value_or(138), sun.elevation.value_or(32)}; }
Bearing anglesOf(const Moon& moon) { return {moon.azimuth.value_or(220), moon.elevation.value_or(35)}; }

double illuminanceOf(const Moon& moon) { return moon.illuminance.value_or(moonlight(moon.phase.value_or(1))); }

Vec3 bodyColor(SkyRole role) { return colorOfTemperature(role == SkyRole::Sun ? sunTemperature : moonTemperature); }

double intensityOf(const Light& light, double unset) {
    if (hasArea(light) && (light.lumens || light.luminance)) {
        const AreaLight shape(light);
        return shape.outlineArea() * (light.lumens ? *light.lumens / (pi * shape.area()) : *light.luminance);
    }
    return light.lumens ? *light.lumens / (4 * pi) : light.intensity.value_or(unset);
}

double intensityOf(const Light& light, const LightProfile& profile) {
    return light.lumens ? *light.lumens / profile.solidAngle : light.intensity.value_or(profile.peak);
}

void settleProfile(Light& light, const LightProfile& profile) {
    light.intensity = intensityOf(light, profile);
    light.lumens.reset();
    light.kind = LightKind::Point;
    if (!profile.staysLevel) return;
    const glm::dmat3 unrolled = profileFrameOf({.direction = light.direction});
    const Vec3 right = basisLookingAlong(unrolled[2])[0];
    light.roll += glm::degrees(std::atan2(-glm::dot(right, unrolled[1]), glm::dot(right, unrolled[0])));
}

Vec3 strengthOf(const Light& light) {
    const Vec3 tint = light.temperature ? colorOfTemperature(*light.temperature) : Vec3(1);
    return toVector(light.color) * tint * intensityOf(light);
}

glm::dmat3 profileFrameOf(const Light& light) {
    const Vec3 nadir = glm::normalize(light.direction);
    const Vec3 east(1, 0, 0);
    const Vec3 halfway = nadir + Vec3(0, -1, 0);
    const Vec3 first = glm::length(halfway) < 1e-9 ? east : glm::reflect(east, glm::normalize(halfway));
    const Vec3 rolled =
        std::cos(glm::radians(light.roll)) * first + std::sin(glm::radians(light.roll)) * glm::cross(nadir, first);
    return {rolled, glm::cross(rolled, nadir), nadir};
}

DirectionalLight beamOf(const Sun& sun, double north) { return beamOfBody(sun, sun.illuminance, SkyRole::Sun, north); }
DirectionalLight beamOf(const Moon& moon, double north) {
    return beamOfBody(moon, illuminanceOf(moon), SkyRole::Moon, north);
}

DirectionalLight beamOf(const Light& light) {
    return {-glm::normalize(light.direction),
            strengthOf(light),
            light.atmosphere,
            light.atmosphere != SkyRole::None,
            light.shadows,
            light.fogGain,
            light.ambient,
            light.diffuse,
            light.specular};
}

}  // namespace airlight
