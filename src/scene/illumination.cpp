#include "scene/illumination.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "optics/standard_skies.h"
#include "scene/daylight.h"
#include "scene/keyframes.h"

namespace airlight {
namespace {

/// Many exporters write a sun's strength as about 1, in no unit. No sky is lit so: the full moon gives under 0.3 lux,
/// and a sun that has just set leaves hundreds.
bool lacksUnit(const Scene& scene, const Light& lamp) {
    const auto givesIntensity = [&](const Model& model) {
        return std::ranges::any_of(
            model.lamps, [&](const LampOverride& change) { return change.name == lamp.name && change.intensity; });
    };
    const double lux = intensityOf(lamp);
    return !lamp.name.empty() && lux > 0.3 && lux <= 100 && std::ranges::none_of(scene.models, givesIntensity);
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
void addNight(Illumination& lit, const Scene& scene, std::optional<DirectionalLight> moon) {
    const DirectionalLight sun = lit.beams.front();
    const bool hasAir = scene.sky.model == SkyModel::Atmosphere;
    const double sunlight = largest(sun.illuminance);
    const double moonlight = moon ? largest(moon->illuminance) : 0;
    if (hasAir && scene.sky.stars && (sunlight > 0 ? sun.toLight.y < 0 : moonlight > 0))
        lit.nightSky.worldFromStars = worldFromStars(scene);
    if (moonlight == 0) return;
    if (std::exchange(moon->disc, false)) {
        lit.nightSky.moon = {moon->toLight, sun.toLight, scene.moon ? scene.moon->phase.value_or(1) : 1,
                             moon->illuminance};
    }
    const bool outshone = sun.toLight.y > std::sin(glm::radians(-2.0)) && moonlight < 1e-5 * sunlight;
    const bool longSet = moon->toLight.y < std::sin(glm::radians(-12.0)) && moonlight < 1;
    if (!hasAir || !(outshone || longSet)) lit.beams.push_back(*moon);
}

}  // namespace

Light dimmed(Light light, const Scene& scene) {
    const auto group = std::ranges::find(scene.groups, light.group, &Group::name);
    if (group != scene.groups.end())
        light.color = toColor(toVector(light.color) * toVector(group->color) * group->gain);
    return light;
}

void hideLamp(Scene& scene, const ModelLamp& lamp) {
    std::vector<LampOverride>& changes = scene.models.at(lamp.model).lamps;
    auto change = std::ranges::find(changes, lamp.name, &LampOverride::name);
    if (change == changes.end()) change = changes.insert(change, {.name = lamp.name});
    change->hidden = true;
    dropTracks(scene, fmt::format("model.{}.lamp.{}.hidden", lamp.model, change - changes.begin()));
}

bool hasOwnSun(const Scene& scene) {
    return scene.sun || hasTime(scene) || lightInRole(scene, SkyRole::Sun) != nullptr;
}

const Light* modelSun(const Scene& scene, std::span<const Light> modelLights) {
    const auto found = std::ranges::find(modelLights, LightKind::Directional, &Light::kind);
    return hasOwnSun(scene) || found == modelLights.end() ? nullptr : &*found;
}

Warnings doubtsAboutModelSun(const Scene& scene, std::span<const Light> modelLights) {
    const auto lamp = std::ranges::find_if(
        modelLights, [](const Light& light) { return light.kind == LightKind::Directional && !light.name.empty(); });
    if (scene.render.classic || lamp == modelLights.end()) return {};
    if (&*lamp != modelSun(scene, modelLights)) {
        const Sun sun = effectiveSun(scene, modelLights);
        // Under a hundredth of the sun, it casts no shadow that shows.
        if (sun.hidden || sun.illuminance == 0 || intensityOf(*lamp) < sun.illuminance / 100) return {};
        return {{.message = fmt::format("the model's directional light \"{}\" shines beside the sun", lamp->name),
                 .remedy = "To have one sun, hide it in a [[model.lamp]]"}};
    }
    if (!lacksUnit(scene, *lamp)) return {};
    return {
        {.message = fmt::format("the model's directional light \"{}\" has only {:g} lux, so it is taken for the sun, "
                                "in full daylight",
                                lamp->name, intensityOf(*lamp)),
         .remedy = "To keep it dim, give its intensity in a [[model.lamp]]"}};
}

const Light* lightInRole(const Scene& scene, SkyRole role) {
    const auto found = std::ranges::find_if(
        scene.lights, [&](const Light& light) { return light.atmosphere == role && !light.hidden; });
    return found == scene.lights.end() ? nullptr : &*found;
}

Sun effectiveSun(const Scene& scene, std::span<const Light> modelLights) {
    const Light* light = lightInRole(scene, SkyRole::Sun);
    const bool fromModel = light == nullptr;
    if (fromModel) light = modelSun(scene, modelLights);
    const bool lightIsHidden = std::ranges::count(scene.lights, SkyRole::Sun, &Light::atmosphere) > 0;
    if (light == nullptr) return scene.sun.value_or(Sun{.hidden = lightIsHidden});
    const Bearing bearing = bearingOf(-light->direction);
    Light unit = *light;
    unit.intensity = 1;
    const double lux = fromModel && lacksUnit(scene, *light) ? Sun{}.illuminance : intensityOf(*light);
    return {glm::mod(bearing.azimuth - northOf(scene), 360.0), bearing.elevation, lux, toColor(strengthOf(unit)),
            !scene.sun || scene.sun->disc};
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
    lit.beams.push_back(sun != nullptr ? beamOf(dimmed(*sun, scene)) : beamOf(table, northOf(scene)));
    if (scene.sun) lit.beams.back().disc = scene.sun->disc;
    std::optional<DirectionalLight> moon;
    if (scene.moon) moon = beamOf(*scene.moon, northOf(scene));
    if (const Light* light = lightInRole(scene, SkyRole::Moon)) moon = beamOf(dimmed(*light, scene));
    if (isStandard(scene.sky)) {
        DirectionalLight& beam = lit.beams.back();
        const bool shines = scene.sky.model == SkyModel::Perez && beam.toLight.y > 0 && largest(beam.illuminance) > 0;
        beam.illuminance = Vec3(shines ? scene.sky.directNormal : 0);
        lit.standardSky = panoramaOf(scene.sky, beam.toLight);
    } else {
        addNight(lit, scene, moon);
    }
    const Light* promoted = modelSun(scene, modelLights);
    for (const std::span<const Light> lights : {std::span<const Light>(scene.lights), modelLights}) {
        for (const Light& light : lights) {
            if (&light == promoted || light.hidden || light.atmosphere != SkyRole::None ||
                largest(strengthOf(dimmed(light, scene))) <= 0)
                continue;
            if (light.kind == LightKind::Directional) {
                lit.beams.push_back(beamOf(dimmed(light, scene)));
            } else {
                lit.lamps.push_back(dimmed(light, scene));
            }
        }
    }
    std::erase_if(lit.beams, [](const DirectionalLight& beam) { return largest(beam.illuminance) <= 0; });
    return lit;
}

}  // namespace airlight
