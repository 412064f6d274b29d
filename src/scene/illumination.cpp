#include "scene/illumination.h"

#include <algorithm>
#include <cmath>

#include "scene/daylight.h"

namespace airlight {
namespace {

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

const Light* lightInRole(const Scene& scene, SkyRole role) {
    const auto found = std::ranges::find_if(
        scene.lights, [&](const Light& light) { return light.atmosphere == role && !light.hidden; });
    return found == scene.lights.end() ? nullptr : &*found;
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
    lit.beams.push_back(sun != nullptr ? beamOf(*sun) : beamOf(table, northOf(scene)));
    if (scene.sun) lit.beams.back().disc = scene.sun->disc;
    std::optional<Beam> moon;
    if (scene.moon) moon = beamOf(*scene.moon, northOf(scene));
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
