#include "scene/illumination.h"

#include <algorithm>
#include <cmath>

#include "core/color.h"

namespace airlight {
namespace {

// Moon dust reflects red better than blue.
constexpr double moonTemperature = 4800;

template <class Body>
Beam beamOf(const Body& body, SkyRole role) {
    const Vec3 color = body.color ? toVector(*body.color) : bodyColor(role);
    return {directionOf({body.azimuth, body.elevation}), color * (body.hidden ? 0 : body.illuminance), role, body.disc};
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
    if (scene.sun || lightInRole(scene, SkyRole::Sun) != nullptr || found == modelLights.end()) return nullptr;
    return &*found;
}

}  // namespace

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
    return {bearing.azimuth, bearing.elevation, intensityOf(*light), toColor(strengthOf(unit)),
            !scene.sun || scene.sun->disc};
}

void aimBody(Scene& scene, std::span<const Light> modelLights, SkyRole role, Bearing bearing) {
    const auto aim = [&](auto& body) {
        body.azimuth = bearing.azimuth;
        body.elevation = bearing.elevation;
    };
    if (const Light* light = lightInRole(scene, role)) {
        scene.lights[light - scene.lights.data()].direction = -directionOf(bearing);
    } else if (role == SkyRole::Sun) {
        aim(scene.sun.emplace(effectiveSun(scene, modelLights)));
    } else {
        aim(scene.moon.emplace(scene.moon.value_or(Moon{})));
    }
}

Illumination resolveLights(const Scene& scene, std::span<const Light> modelLights) {
    Illumination lit;
    const Light* sun = lightInRole(scene, SkyRole::Sun);
    lit.beams.push_back(sun != nullptr ? beamOf(*sun) : beamOf(effectiveSun(scene, modelLights), SkyRole::Sun));
    if (scene.sun) lit.beams.back().disc = scene.sun->disc;
    if (const Light* moon = lightInRole(scene, SkyRole::Moon)) {
        lit.beams.push_back(beamOf(*moon));
    } else if (scene.moon) {
        lit.beams.push_back(beamOf(*scene.moon, SkyRole::Moon));
    }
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
