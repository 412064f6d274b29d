#include "scene/presets.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/text.h"
#include "scene/cloud_site.h"
#include "scene/daylight.h"
#include "scene/keyframes.h"

namespace airlight::presets {
namespace {

/// The measures that a preset's fog is a multiple of.
struct Site {
    double floor, height, width;
    std::optional<double> medianGround;
    Vec3 centre{0};

    double above(double share) const { return rounded(floor + share * height); }
    double tall(double share) const { return rounded(share * height); }
    double wide(double share) const { return rounded(share * width); }

    /// Short numbers read better in a saved scene.
    double rounded(double metres) const {
        const double steps = std::pow(10, 3 - std::floor(std::log10(height)));
        return std::round(metres * steps) / steps;
    }
};

Site siteOf(const Scene& scene, const Landscape& landscape) {
    const Bounds& bounds = landscape.bounds;
    if (bounds.radius() < 1e-2) return {scene.ground.height.value_or(bounds.centre().y), 30, 200};
    const double width = 2 * bounds.radius();
    const double plane = scene.ground.enabled ? scene.ground.height.value_or(bounds.low.y) : bounds.low.y;
    const double floor = glm::max(plane, landscape.lowestGround.value_or(plane));
    const double leastHeight = width / (landscape.medianGround ? 200 : 20);
    return {floor, glm::max(bounds.size().y, leastHeight), width, landscape.medianGround, bounds.centre()};
}

void clearNoon(Scene& scene, const Site& /*site*/) {
    scene.sun = Sun{.azimuth = 165, .elevation = 58};
    scene.sky.aerosolDepth = 0.03;
    scene.exposure.whiteBalance = 5900;
}

void goldenHour(Scene& scene, const Site& site) {
    scene.sun = Sun{.azimuth = 262, .elevation = 9};
    scene.sky.aerosolDepth = 0.06;
    scene.sky.aerosolExponent = 1.3;
    scene.fogs = {{.visibility = site.wide(150), .height = site.above(0), .scaleHeight = site.tall(0.6)}};
}

void mistyDawn(Scene& scene, const Site& site) {
    scene.sun = Sun{.azimuth = 106, .elevation = 6};
    scene.sky.aerosolDepth = 0.035;
    scene.fogs = {{.visibility = site.wide(1.2), .height = site.above(0), .scaleHeight = site.tall(0.13)}};
    scene.exposure = {.compensation = 0.3, .whiteBalance = 5800};
}

void valleyFog(Scene& scene, const Site& site) {
    scene.sun = Sun{.azimuth = 115, .elevation = 16};
    scene.exposure = {.compensation = 0.4, .whiteBalance = 5400};
    const auto wisps = [&](double scale) {
        return FogNoise{.scale = scale, .strength = 0.6, .octaves = 5, .wind = {site.rounded(scale / 100), 0, 0}};
    };
    if (!site.medianGround) {
        scene.fogs = {{.visibility = site.wide(0.3),
                       .height = site.above(0.1),
                       .scaleHeight = site.tall(0.06),
                       .noise = wisps(site.wide(0.12))}};
        return;
    }
    // Its top lies near the middling ground, so that valleys fill and ridges stand clear.
    const double depth = glm::max(*site.medianGround - site.floor, 0.1 * site.height);
    scene.fogs = {{.kind = FogKind::Layer,
                   .visibility = site.rounded(1.5 * depth),
                   .bottom = site.rounded(site.floor - (0.4 * depth)),
                   .top = site.rounded(site.floor + (1.1 * depth)),
                   .softness = site.rounded(0.4 * depth),
                   .noise = wisps(site.rounded(glm::max(3 * depth, site.width / 25)))}};
}

void denseFog(Scene& scene, const Site& site) {
    // A tall thing is seen whole from afar, and a flat site from within.
    const double reach = glm::mix(0.1, 3.5, glm::smoothstep(0.1, 0.6, site.height / site.width));
    double visibility = site.wide(reach);
    // A camera within the fog still makes out what it looks at.
    if (const Camera& camera = scene.camera; camera.position && camera.lookAt && camera.position->y < site.above(1))
        visibility = glm::max(visibility, site.rounded(1.5 * glm::distance(*camera.position, *camera.lookAt)));
    scene.sun = Sun{.azimuth = 130, .elevation = 30};
    scene.fogs = {{.visibility = visibility, .height = site.above(0.3), .scaleHeight = site.tall(0.6)}};
    scene.exposure = {.compensation = 0.5, .whiteBalance = 5300};
}

void blueHour(Scene& scene, const Site& site) {
    scene.sun = Sun{.azimuth = 285, .elevation = -5};
    scene.sky.aerosolDepth = 0.03;
    scene.fogs = {{.visibility = site.wide(30), .height = site.above(0), .scaleHeight = site.tall(0.4)}};
    scene.exposure = {.compensation = -1, .whiteBalance = 5000};
}

void night(Scene& scene, const Site& site) {
    scene.sun = Sun{.azimuth = 340, .elevation = -32};
    scene.moon = Moon{.azimuth = 140, .elevation = 30};
    scene.sky.aerosolDepth = 0.03;
    scene.fogs = {{.visibility = site.wide(6), .height = site.above(0), .scaleHeight = site.tall(0.15)}};
}

/// `cloud` has its base over the ground, and gets it over y = 0.
void addClouds(Scene& scene, const Site& site, Cloud cloud, std::optional<Sunshine> sunshine = {}) {
    const Vec3 ground(site.centre.x, site.medianGround.value_or(site.floor), site.centre.z);
    cloud.base = glm::clamp(*withDefaults(cloud).base + (100 * std::trunc(ground.y / 100)), -1e4, 9e4);
    if (sunshine) slideOver(cloud, ground, beamOf(*scene.sun, northOf(scene)).toLight, *sunshine);
    scene.clouds.push_back(cloud);
}

void fairWeather(Scene& scene, const Site& site) {
    scene.sun = Sun{.azimuth = 205, .elevation = 42};
    scene.sky.aerosolDepth = 0.03;
    addClouds(scene, site, {.cover = 0.25}, Sunshine::Gap);
    scene.exposure = {.compensation = 0.3, .whiteBalance = 5600};
}

void overcast(Scene& scene, const Site& site) {
    scene.sun = Sun{.azimuth = 170, .elevation = 40};
    addClouds(scene, site, {.kind = CloudKind::Stratocumulus, .cover = 1, .base = 900, .opticalDepth = 20});
    scene.exposure = {.compensation = 0.3, .whiteBalance = 5500};
}

void storm(Scene& scene, const Site& site) {
    scene.sun = Sun{.azimuth = 230, .elevation = 24};
    addClouds(scene, site,
              {.cover = 0.9, .base = 700, .thickness = 3000, .opticalDepth = 110, .wind = {16, 0, 6}, .width = 2200},
              Sunshine::Shade);
    scene.sky.aerosolDepth = 0.12;
    scene.exposure = {.compensation = -0.4, .whiteBalance = 5200};
}

/// The layers end short of the sun, which shines in under them.
void sunsetClouds(Scene& scene, const Site& site) {
    scene.sun = Sun{.azimuth = 268, .elevation = 0.3};
    scene.sky.aerosolDepth = 0.035;
    addClouds(scene, site, {.cover = 0.1, .thickness = 700, .extent = 25000});
    addClouds(scene, site,
              {.kind = CloudKind::Altocumulus, .cover = 0.35, .base = 3500, .width = 600, .extent = 30000});
    addClouds(scene, site, {.kind = CloudKind::Cirrus, .cover = 0.4, .extent = 120000});
    scene.exposure = {.compensation = 0.3, .whiteBalance = 6000};
}

constexpr std::array<std::string_view, 11> known{"clear-noon", "golden-hour", "misty-dawn",   "valley-fog",
                                                 "dense-fog",  "blue-hour",   "night",        "fair-weather",
                                                 "overcast",   "storm",       "sunset-clouds"};
constexpr std::array recipes{clearNoon, goldenHour,  mistyDawn, valleyFog, denseFog,    blueHour,
                             night,     fairWeather, overcast,  storm,     sunsetClouds};

template <class Body>
std::optional<Body> anglesAlone(const std::optional<Body>& body) {
    if (!body || (!body->azimuth && !body->elevation)) return std::nullopt;
    return Body{body->azimuth, body->elevation};
}

/// Removes the keyframes and the lights that would hide a preset's own, and says which they were.
Warnings makeWay(Scene& scene, std::string_view preset, const Landscape& landscape, bool timed) {
    std::vector<std::string> keyed;
    for (const std::string& track : tracksOf(scene)) {
        const std::string table = split(track, '.').front();
        const bool angle = track.ends_with(".azimuth") || track.ends_with(".elevation");
        const bool ofBody = (table == "sun" || table == "moon") && !(timed && angle);
        if (!ofBody && table != "sky" && table != "exposure" && table != "fog" && table != "cloud" &&
            table != "classic_fog")
            continue;
        dropTracks(scene, track);
        keyed.push_back(track);
    }
    std::vector<std::string> replaced;
    if (!keyed.empty()) replaced.push_back(fmt::format("the keyframes of {}", fmt::join(keyed, ", ")));
    for (std::size_t i = scene.lights.size(); i-- > 0;) {
        const SkyRole role = scene.lights[i].atmosphere;
        if (role == SkyRole::None) continue;
        replaced.push_back(fmt::format("light.{}, which was the {}", i, role == SkyRole::Sun ? "sun" : "moon"));
        eraseEntry(scene, findField(sceneFields(), "light"), i);
    }
    for (const ModelLamp& lamp : landscape.parallelLamps) {
        hideLamp(scene, lamp);
        replaced.push_back(fmt::format("the directional lamp \"{}\" of {}", lamp.name,
                                       scene.models.at(lamp.model).file.filename().string()));
    }
    if (replaced.empty()) return {};
    return {{.message = fmt::format("the preset {} replaces {}", preset, fmt::join(replaced, "; and "))}};
}

}  // namespace

std::span<const std::string_view> names() { return known; }

Warnings apply(Scene& scene, std::string_view name, const Landscape& landscape) {
    const std::optional<Scene> own = loadOwn(name);
    const std::size_t chosen = own ? 0 : chooseName(name, known, "preset");
    scene.sky = {};
    scene.exposure = {};
    scene.fogs.clear();
    scene.clouds.clear();
    scene.classicFog.reset();
    const bool timed = hasTime(scene) || tracksOf(scene).contains(std::string(timeTrack));
    Warnings replaced = makeWay(scene, own ? name : known.at(chosen), landscape, timed);
    const std::optional<Sun> sun = anglesAlone(scene.sun);
    const std::optional<Moon> moon = anglesAlone(std::exchange(scene.moon, std::nullopt));
    own ? copyLighting(*own, scene) : recipes.at(chosen)(scene, siteOf(scene, landscape));
    if (timed) std::tie(scene.sun, scene.moon) = std::pair(sun, moon);
    return replaced;
}

}  // namespace airlight::presets
