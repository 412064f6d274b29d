#include "scene/daylight.h"

#include <algorithm>

#include "core/failure.h"
#include "optics/air_optics.h"
#include "optics/fog_density.h"
#include "optics/standard_skies.h"
#include "scene/keyframes.h"

namespace airlight {
namespace {

bool followsTime(const Light& light) { return light.direction == Light{}.direction; }

template <class Body>
void put(Scene& scene, std::optional<Body>& body, SkyRole role, Bearing bearing) {
    if (const auto light = std::ranges::find(scene.lights, role, &Light::atmosphere); light != scene.lights.end()) {
        if (followsTime(*light)) light->direction = -directionOf({bearing.azimuth + northOf(scene), bearing.elevation});
        if (!body) return;
    }
    if (!body) body.emplace();
    body->azimuth = body->azimuth.value_or(bearing.azimuth);
    body->elevation = body->elevation.value_or(bearing.elevation);
}

/// The file's visibility counts the air too. Thick weather lies low, and haze reaches as high as the air's own.
void addHaze(Scene& scene, double visibility) {
    const AirOptics optics = opticsOf(scene.sky);
    const double kilometres = altitudeOf(scene) / 1000;
    const double air = (optics.rayleigh[2] * std::exp(-kilometres / AirOptics::rayleighHeight)) +
                       (optics.aerosol[2] * std::exp(-kilometres / AirOptics::aerosolHeight));
    const double extinction =
        (depthAtVisibility / visibility) - (scene.sky.model == SkyModel::Atmosphere ? air / 1000 : 0);
    if (extinction <= 0) return;
    scene.fogs.push_back({.extinction = extinction,
                          .albedo = Color::grey(0.98),
                          .anisotropy = 0.75,
                          .scaleHeight = glm::min(100 + (visibility / 30), 1000.0 * AirOptics::aerosolHeight),
                          .name = "Weather"});
}

}  // namespace

Sky turnedSky(const Scene& scene) {
    Sky sky = scene.sky;
    sky.rotation += northOf(scene);
    if (isStandard(sky)) std::tie(sky.rotation, sky.luminance) = std::pair(0.0, Color{});
    return sky;
}

std::optional<almanac::SkyReport> settlePlace(Scene& scene, const almanac::Weather* weather) {
    if (!scene.place) return {};
    Place& place = scene.place.emplace(almanac::completed(*scene.place, weather));
    // The file is spent.
    const bool takesSky = std::exchange(place.weatherSky, true);
    if (place.time.empty()) return {};
    const almanac::Locality locality(place);
    const almanac::Observer& observer = locality.observer;
    const almanac::Instant instant = located({.key = "place.time"}, [&] { return locality.instantOf(place.time); });
    place.time = locality.zone.format(instant, 3);
    put(scene, scene.sun, SkyRole::Sun, almanac::picturedSun(observer, instant));
    const auto [position, phase, waxes] = almanac::moonAt(observer, instant);
    put(scene, scene.moon, SkyRole::Moon,
        {position.azimuth, almanac::picturedElevation(observer, position.geometricElevation)});
    if (scene.moon) {
        scene.moon->phase = scene.moon->phase.value_or(phase);
        scene.moon->illuminance = scene.moon->illuminance.value_or(moonlight(*scene.moon->phase, position.distance));
    }
    if (const std::optional<double> visibility =
            weather != nullptr && !isStandard(scene.sky) ? weather->visibilityAt(instant) : std::nullopt)
        addHaze(scene, *visibility);
    return weather != nullptr && takesSky ? weather->skyAt(instant) : std::nullopt;
}

std::vector<std::string> keysAgainstTime(const Scene& scene) {
    std::vector<std::string> keys;
    const auto check = [&](const auto& body, const std::string& name) {
        if (body && body->azimuth) keys.push_back(name + ".azimuth");
        if (body && body->elevation) keys.push_back(name + ".elevation");
    };
    check(scene.sun, "sun");
    check(scene.moon, "moon");
    for (std::size_t i = 0; i < scene.lights.size(); ++i) {
        if (scene.lights[i].atmosphere != SkyRole::None && !followsTime(scene.lights[i]))
            keys.push_back(fmt::format("light.{}.direction", i));
    }
    return keys;
}

void followTime(Scene& scene) {
    for (const std::string& key : keysAgainstTime(scene)) {
        const auto [record, field] = reach(recordOf(scene), key);
        field->set(record.object, field->initial);
        dropTracks(scene, key);
    }
    for (const char* key : {"sun.azimuth", "sun.elevation", "moon.azimuth", "moon.elevation"}) dropTracks(scene, key);
    if (scene.sun == Sun{}) scene.sun.reset();
}

}  // namespace airlight
