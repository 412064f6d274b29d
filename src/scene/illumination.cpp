#include "scene/illumination.h"

#include <algorithm>
#include <cmath>

#include "core/color.h"
#include "scene/daylight.h"

namespace airlight {
namespace {

// Moon dust reflects red better than blue.
constexpr double moonTemperature = 4800;

template <class Body>
Beam beamOf(const Body& body, double illuminance, SkyRole role, double north) {
    const Vec3 color = body.color ? toVector(*body.color) : bodyColor(role);
    const Bearing angles = anglesOf(body);
    return {directionOf({angles.azimuth + north, angles.elevation}), color * (body.hidden ? 0 : illuminance), role,
            body.disc};
}

Beam beamOf(const Light& light) {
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

const Light* modelSun(const Scene& scene, std::span<const Light> modelLights) {
    const auto found = std::ranges::find(modelLights, LightKind::Directional, &Light::kind);
    if (scene.sun || hasTime(scene) || lightInRole(scene, SkyRole::Sun) != nullptr || found == modelLights.end())
        return nullptr;
    return &*found;
}

/// Without a time, they are those of a January midnight at 45 degrees north.
glm::dmat3 worldFromStars(const Scene& scene) {
    const Place place = hasTime(scene) ? *scene.place : Place{45, 0, 0, 0, "UTC", "2000-01-01 00:00"};
    const almanac::Locality locality(place);
    return rotationFromDegrees({0, -northOf(scene), 0}) *
           almanac::localFromCelestial(locality.observer, locality.instantOf(place.time));
}

/// The moon's face is drawn apart from its light, which costs as much as the sun's and is left out while it cannot
/// show.
void addNight(Illumination& lit, const Scene& scene, std::optional<Beam> moon) {
    const Beam sun = lit.beams.front();
    const bool hasAir = scene.sky.model == SkyModel::Atmosphere;
    const double sunlight = largest(sun.illuminance);
    const double moonlight = moon ? largest(moon->illuminance) : 0;
    if (hasAir && scene.sky.stars && (sunlight > 0 ? sun.toLight.y < 0 : moonlight > 0))
        lit.firmament.worldFromStars = worldFromStars(scene);
    if (moonlight == 0) return;
    if (std::exchange(moon->disc, false)) {
        lit.firmament.moon = {moon->toLight, sun.toLight, scene.moon ? scene.moon->phase.value_or(1) : 1,
                              moon->illuminance};
    }
    const bool outshone = sun.toLight.y > std::sin(glm::radians(-2.0)) && moonlight < 1e-5 * sunlight;
    const bool longSet = moon->toLight.y < std::sin(glm::radians(-12.0)) && moonlight < 1;
    if (!hasAir || !(outshone || longSet)) lit.beams.push_back(*moon);
}

}  // namespace

Bearing anglesOf(const Sun& sun) { return {sun.azimuth.value_or(138), sun.elevation.value_or(32)}; }
Bearing anglesOf(const Moon& moon) { return {moon.azimuth.value_or(220), moon.elevation.value_or(35)}; }

double illuminanceOf(const Moon& moon) { return moon.illuminance.value_or(almanac::moonlight(moon.phase.value_or(1))); }

const Light* lightInRole(const Scene& scene, SkyRole role) {
    const auto found = std::ranges::find_if(
        scene.lights, [&](const Light& light) { return light.atmosphere == role && !light.hidden; });
    return found == scene.lights.end() ? nullptr : &*found;
}

Vec3 bodyColor(SkyRole role) { return colorOfTemperature(role == SkyRole::Sun ? sunTemperature : moonTemperature); }

double intensityOf(const Light& light, double unset) {
    return light.lumens ? *light.lumens / (4 * pi) : light.intensity.value_or(unset);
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

Sun effectiveSun(const Scene& scene, std::span<const Light> modelLights) {
    const Light* light = lightInRole(scene, SkyRole::Sun);
    if (light == nullptr) light = modelSun(scene, modelLights);
    const bool lightIsHidden = std::ranges::count(scene.lights, SkyRole::Sun, &Light::atmosphere) > 0;
    if (light == nullptr) return scene.sun.value_or(Sun{.hidden = lightIsHidden});
    const Bearing bearing = bearingOf(-light->direction);
    Light unit = *light;
    unit.intensity = 1;
    return {glm::mod(bearing.azimuth - northOf(scene), 360.0), bearing.elevation, intensityOf(*light),
            toColor(strengthOf(unit)), !scene.sun || scene.sun->disc};
}

void aimBody(Scene& scene, std::span<const Light> modelLights, SkyRole role, Bearing bearing) {
    const auto aim = [&](auto& body) {
        body.azimuth = bearing.azimuth;
        body.elevation = bearing.elevation;
    };
    if (const Light* light = lightInRole(scene, role)) {
        scene.lights[light - scene.lights.data()].direction =
            -directionOf({bearing.azimuth + northOf(scene), bearing.elevation});
    } else if (role == SkyRole::Sun) {
        aim(scene.sun.emplace(effectiveSun(scene, modelLights)));
    } else {
        aim(scene.moon.emplace(scene.moon.value_or(Moon{})));
    }
}

Illumination resolveLights(const Scene& scene, std::span<const Light> modelLights) {
    Illumination lit;
    const Light* sun = lightInRole(scene, SkyRole::Sun);
    const Sun table = effectiveSun(scene, modelLights);
    lit.beams.push_back(sun != nullptr ? beamOf(*sun) : beamOf(table, table.illuminance, SkyRole::Sun, northOf(scene)));
    if (scene.sun) lit.beams.back().disc = scene.sun->disc;
    std::optional<Beam> moon;
    if (scene.moon) moon = beamOf(*scene.moon, illuminanceOf(*scene.moon), SkyRole::Moon, northOf(scene));
    if (const Light* light = lightInRole(scene, SkyRole::Moon)) moon = beamOf(*light);
    addNight(lit, scene, moon);
    const Light* promoted = modelSun(scene, modelLights);
    for (const std::span<const Light> lights : {std::span<const Light>(scene.lights), modelLights}) {
        for (const Light& light : lights) {
            if (&light == promoted || light.hidden || light.atmosphere != SkyRole::None ||
                largest(strengthOf(light)) <= 0)
                continue;
            if (light.kind == LightKind::Directional) {
                lit.beams.push_back(beamOf(light));
            } else {
                lit.lamps.push_back(light);
            }
        }
    }
    std::erase_if(lit.beams, [](const Beam& beam) { return largest(beam.illuminance) <= 0; });
    return lit;
}

}  // namespace airlight
