#include "render/gi/cache/region.h"

#include <algorithm>

#include "render/lights/lamps.h"

namespace airlight::gi {
namespace {

double roundedUp(double length) { return std::exp2(std::ceil(std::log2(glm::max(length, 1e-9)))); }

Vec3 snapped(Vec3 point, Vec3 anchor, double step) { return anchor + glm::round((point - anchor) / step) * step; }

/// How far most of the surfaces round a point are. Infinite in the open.
double roomRound(Vec3 point, const RayScene& rays) {
    constexpr int count = 48;
    const DirectionSampler directions(count, Rng(0));
    std::vector<double> distances;
    for (int i = 0; i < count; ++i) {
        const RayHit hit = rays.intersect({point, directions[i]}, Solidity::Solid, 0, infinity);
        if (hit.instance != nullptr) distances.push_back(hit.distance);
    }
    std::ranges::sort(distances);
    return distances.size() < count / 8 ? infinity : distances[distances.size() * 3 / 4];
}

void narrowToStill(Region& region, const FrameParams& params, Vec3 anchor) {
    constexpr std::size_t mostLamps = 64;
    const Viewpoint eye = params.wholeView.value_or(params.viewpoint);
    if (params.lamps.size() <= mostLamps) {
        for (const Light& lamp : params.lamps) {
            if (lamp.kind != LightKind::Directional) region.lamps.push_back(lamp.position);
        }
    }
    if (eye.projection == Projection::Orthographic) return;
    region.focusWidth /= 4;
    region.focus = snapped(eye.position, anchor, region.focusWidth);
    if (eye.projection == Projection::Equirect) return;
    region.viewAxis = glm::normalize(snapped(eye.forward(), Vec3(0), 0.125));
    region.viewAngle = std::atan(eye.cornerReach()) + 0.1;
}

}  // namespace

Bounds litBoundsOf(const FlatScene& flatScene, std::optional<double> groundHeight) {
    Bounds lit;
    for (std::size_t id = 0; id < flatScene.instances.size(); ++id) {
        const Instance& instance = flatScene.instances[id];
        const Surface& surface = flatScene.surfaces[instance.surface];
        if (!surface.castsShadows() && !instance.outlinesTerrain) continue;
        const Bounds& box = flatScene.instanceBounds[id];
        lit.add(box);
        if (!groundHeight || surface.material.emission == Color::grey(0) || box.high.y < *groundHeight) continue;
        const double reach = box.high.y - *groundHeight;
        lit.add({box.low - reach * Vec3(1, 0, 1), box.high + reach * Vec3(1, 0, 1)});
        lit.add(Vec3(box.low.x, *groundHeight, box.low.z));
    }
    return lit;
}

Region regionOf(const FrameParams& params, const RayScene& rays, const Bounds& lit) {
    const Vec3 eye = params.viewpoint.position;
    Bounds subject = lit;
    double freePath = infinity;
    double unboundedPath = 0;
    for (const PlacedFog& fog : params.fogs) {
        if (fog.kind == FogKind::Volume) subject.add(fog.bounds());
        if (fog.kind != FogKind::Volume) unboundedPath = glm::max(unboundedPath, 1 / fullExtinction(fog));
        freePath = glm::min(freePath, 1 / glm::max(fog.smoothExtinctionAt(eye), 1e-30));
    }
    // Lattices hang from the scene, so that it looks the same wherever it lies.
    const Vec3 anchor = (lit.empty() ? subject : lit).centre();
    double toLamp = infinity;
    for (const Light& lamp : params.lamps) {
        if (!glowsInFog(lamp) || params.fogs.empty()) continue;
        subject.add(lamp.position);
        toLamp = glm::min(toLamp, glm::distance(eye, lamp.position));
    }
    if (subject.empty()) subject = {eye - 1.0, eye + 1.0};

    const double size = glm::max(largest(subject.size()), subject.radius() > 0 ? 0 : glm::min(toLamp, unboundedPath));
    const double side = roundedUp((2 * size) + glm::min(6 * unboundedPath, size > 0 ? 64 * size : infinity));
    // No probe should lie exactly on a wall, and walls tend to lie at round numbers.
    const Vec3 skew = glm::fract(Vec3(std::numbers::sqrt2, std::numbers::sqrt3, std::numbers::phi)) / 40.0;
    Region region{snapped(subject.centre(), anchor, side / 8) + side * (skew - 0.5), side};

    const double room = glm::min(roomRound(eye, rays), lit.empty() ? 2 * freePath : infinity);
    const double width = roundedUp(glm::max(room, subject.distanceTo(eye)));
    const bool whole = width > size / 2 && unboundedPath == 0;
    region.focusWidth = whole ? side / 4 : glm::min(width, roundedUp(size));
    region.focus = snapped(whole || width > size ? subject.centre() : eye, anchor, region.focusWidth / (whole ? 2 : 1));
    if (params.quality.cacheFitsStill) narrowToStill(region, params, anchor);
    return region;
}

}  // namespace airlight::gi
