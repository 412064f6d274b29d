#include "measure/site.h"
#include <airlight/daylight.h>

namespace airlight::daylight {

namespace {

/// Metres. Anything that is closed and thinner than this is no room.
constexpr double thickestWall = 0.8;
constexpr int sides = 8;

/// Turned a little, so that no ray runs along a wall.
Vec3 sideways(int side) { return directionOf({1 + (360.0 * side / sides), 0}); }

}  // namespace

Site::Site(const Scene& of, const FlatScene& flat, const RayScene& traced, AssetLibrary& library)
    : scene(of), flatScene(flat), rays(traced) {
    for (std::size_t i = 0; i < scene.models.size(); ++i) {
        if (!scene.models[i].hidden) models[i] = library.model(scene.models[i].file);
    }
}

Site::Hit Site::firstHit(const Ray& ray, double far) const {
    RayHit nearest{far};
    for (const Solidity solidity : {Solidity::Solid, Solidity::Porous}) {
        if (const RayHit hit = rays.intersect(ray, solidity, 0, nearest.distance); hit.instance != nullptr)
            nearest = hit;
    }
    if (nearest.instance == nullptr) return {};
    return {nearest.distance, nearest.instance, surfaceAt(rays, flatScene, ray, nearest).front};
}

bool Site::isInCupboard(Vec3 point) const {
    constexpr double tallest = 1.4, longest = 2.5;
    if (firstHit({point, {0, 1, 0}}, tallest).instance == nullptr) return false;
    double narrowest = infinity;
    for (int side = 0; side < sides / 2; ++side) {
        const double across =
            firstHit({point, sideways(side)}, longest).distance + firstHit({point, -sideways(side)}, longest).distance;
        if (across == infinity) return false;
        narrowest = glm::min(narrowest, across);
    }
    return narrowest < thickestWall;
}

bool Site::isInSolid(Vec3 point) const {
    const auto encloses = [&](Vec3 axis) {
        const Hit one = firstHit({point, axis}, thickestWall);
        const Hit other = firstHit({point, -axis}, thickestWall);
        return one.distance + other.distance < thickestWall && !one.front && !other.front;
    };
    for (int side = 0; side < sides / 2; ++side) {
        if (encloses(sideways(side))) return true;
    }
    if (encloses({0, 1, 0})) return true;
    if (isInCupboard(point)) return true;

    // A block of any size shows only its back. With a lamp in it, it is a room.
    const Hit above = firstHit({point, {0, 1, 0}});
    if (above.instance == nullptr || above.front) return false;
    const Material& material = flatScene.surfaces[above.instance->surface].material;
    const Bounds& body = flatScene.instanceBounds[above.instance - flatScene.instances.data()];
    const auto isWithin = [&](const Light& lamp) {
        return lamp.kind != LightKind::Directional && body.distanceTo(lamp.position) == 0;
    };
    if (material.transmission > 0 || std::ranges::any_of(scene.lights, isWithin) ||
        std::ranges::any_of(flatScene.plainLights(), isWithin))
        return false;
    // So is a shell that is drawn from outside, whose window may be small.
    constexpr int looks = 512;
    for (int i = 0; i < looks; ++i) {
        const Vec3 direction =
            directionOf({360 * glm::fract(i * std::numbers::phi), 50 * (glm::fract(i * std::numbers::sqrt2) - 0.3)});
        const Hit hit = firstHit({point, direction});
        if (hit.instance == nullptr || flatScene.surfaces[hit.instance->surface].material.transmission > 0)
            return false;
        // A floor or a wall may lie in one of its faces.
        if (hit.front && body.distanceTo(point + direction * hit.distance) > 1e-3) return false;
    }
    return true;
}

bool Site::isIndoors(Vec3 point) const {
    if (firstHit({point, {0, 1, 0}}).instance == nullptr) return false;
    // Under eaves, half of the sides are open.
    int walls = 0;
    for (int side = 0; side < sides; ++side) {
        const Hit hit = firstHit({point, sideways(side)});
        const auto isRoofedAt = [&](double share) {
            return firstHit({point + sideways(side) * (share * hit.distance), {0, 1, 0}}).instance != nullptr;
        };
        walls +=
            hit.instance != nullptr && !hit.instance->outlinesTerrain && isRoofedAt(0.5) && isRoofedAt(0.9) ? 1 : 0;
    }
    return walls > sides / 2;
}

Bounds Site::bounds() const { return flatScene.meshBounds.empty() ? flatScene.bounds : flatScene.meshBounds; }

double Site::clearanceAt(Vec3 point) const { return 1e-5 * (bounds().empty() ? 1 : bounds().farthestFrom(point)); }

void Site::forEachTriangle(const Instance& instance, const std::function<void(const glm::dmat3&)>& visit) const {
    if (instance.outlinesTerrain) return;
    const bool mirrored = glm::determinant(instance.transform) < 0;
    for (std::uint32_t triangle = 0; triangle < instance.mesh->triangleCount(); ++triangle) {
        glm::dmat3 corners = cornersOf(rays, instance, triangle);
        if (mirrored) std::swap(corners[1], corners[2]);
        if (glm::length(areaOf(corners)) > 0) visit(corners);
    }
}

std::string Site::nameOf(const Instance& instance) const {
    if (instance.outlinesTerrain) return {};
    return instance.node < 0 ? scene.shapes.at(instance.owner).name
                             : models.at(instance.owner)->nodes.at(instance.node).name;
}

std::string facingText(Vec3 normal, double north) {
    if (std::abs(normal.y) > 0.7) return normal.y > 0 ? "up" : "down";
    constexpr std::array names{"north", "north-east", "east", "south-east",
                               "south", "south-west", "west", "north-west"};
    return names.at(static_cast<std::size_t>(std::lround(glm::mod(bearingOf(normal).azimuth - north, 360.0) / 45)) %
                    names.size());
}

}  // namespace airlight::daylight
