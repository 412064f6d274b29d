#include "assets/bulbs.h"
#include <fmt/format.h>
#include <algorithm>
#include "assets/picking.h"

namespace airlight {

namespace {

/// Metres. Anything larger is a room.
constexpr double largestShade = 1.5;
constexpr int bulbRays = 32;

/// What surrounds a lamp closely.
struct Enclosure {
    int hits = 0;
    double radius = 0;
};

/// It gives up after `misses` rays have found a way out.
Enclosure enclosureOf(const Light& lamp, std::span<const std::size_t> candidates, const FlatScene& flatScene,
                      int misses) {
    Enclosure found;
    if (!lamp.shadows || (lamp.kind != LightKind::Point && lamp.kind != LightKind::Spot)) return found;
    std::vector<std::size_t> near;
    std::ranges::copy_if(candidates, std::back_inserter(near),
                         [&](std::size_t id) { return flatScene.instanceBounds[id].distanceTo(lamp.position) == 0; });
    for (int i = 0; i < bulbRays && !near.empty() && i - found.hits < misses; ++i) {
        const double elevation = glm::degrees(std::asin(((2.0 * i + 1) / bulbRays) - 1));
        Hit hit{.distance = largestShade};
        for (const std::size_t id : near) {
            pickIn(flatScene.instances[id], Cull::None,
                   {lamp.position, directionOf({360 * std::numbers::phi * i, elevation})}, hit);
        }
        if (hit.instance != nullptr) found = {found.hits + 1, glm::max(found.radius, hit.distance)};
    }
    return found;
}

std::vector<std::size_t> opaqueInstancesOf(const FlatScene& flatScene, bool glowing) {
    std::vector<std::size_t> ids;
    for (std::size_t id = 0; id < flatScene.instances.size(); ++id) {
        const Instance& instance = flatScene.instances[id];
        const Surface& surface = flatScene.surfaces[instance.surface];
        if (!instance.outlinesTerrain && surface.castsShadows() && !surface.passesLight() &&
            surface.material.translucency == 0 &&
            glowing == (surface.material.emission != Color::grey(0) || surface.material.shading == Shading::Unlit))
            ids.push_back(id);
    }
    return ids;
}

}  // namespace

void fitLampsToBulbs(std::vector<Light>& lamps, const FlatScene& flatScene) {
    // A shade is open above and below.
    constexpr int leastHits = 3 * bulbRays / 8;
    if (lamps.empty()) return;
    const std::vector<std::size_t> glowing = opaqueInstancesOf(flatScene, true);
    for (Light& lamp : lamps) {
        const Enclosure bulb = enclosureOf(lamp, glowing, flatScene, bulbRays - leastHits + 1);
        // Corners lie further out than any of the rays went.
        if (bulb.hits >= leastHits) lamp.radius = glm::max(lamp.radius, 1.25 * bulb.radius);
    }
}

Warnings doubtsAboutLamps(std::span<const Light> lamps, const FlatScene& flatScene, Vec3 camera) {
    constexpr std::size_t mostNamed = 8;
    const std::vector<std::size_t> opaque = opaqueInstancesOf(flatScene, false);
    Warnings warnings;
    for (const Light& lamp : lamps) {
        const Enclosure shell = enclosureOf(lamp, opaque, flatScene, 1);
        if (shell.hits < bulbRays || shell.radius <= lamp.radius || glm::distance(camera, lamp.position) < shell.radius)
            continue;
        const Vec3 at = lamp.position;
        warnings.push_back(
            {.message = fmt::format("the lamp {}at ({:g}, {:g}, {:g}) is inside an opaque mesh, so it lights nothing",
                                    lamp.name.empty() ? "" : fmt::format("\"{}\" ", lamp.name), at.x, at.y, at.z),
             .remedy = fmt::format("Give that mesh emission or transmission, or the lamp radius = {:.2g}",
                                   1.3 * shell.radius)});
        if (warnings.size() == mostNamed) break;
    }
    return warnings;
}

}  // namespace airlight
