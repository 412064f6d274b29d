#include "assets/picking.h"

#include <glm/gtx/intersect.hpp>

namespace airlight {
namespace {

bool crosses(const Bounds& bounds, const Ray& ray, double within) {
    const Vec3 first = (bounds.low - 1e-9 - ray.origin) / ray.direction;
    const Vec3 second = (bounds.high + 1e-9 - ray.origin) / ray.direction;
    return glm::max(largest(glm::min(first, second)), 0.0) <= glm::min(-largest(-glm::max(first, second)), within);
}

}  // namespace

void pickIn(const Instance& instance, Cull cull, const Ray& ray, Hit& nearest) {
    const glm::dmat4 meshFromWorld = glm::inverse(instance.transform);
    const Ray local{transformPoint(meshFromWorld, ray.origin), glm::dmat3(meshFromWorld) * ray.direction};
    const double stretch = glm::length(local.direction);
    for (const Cluster& cluster : instance.mesh->clusters) {
        if (!crosses(cluster.bounds, local, nearest.distance)) continue;
        instance.mesh->forEachTriangle(cluster, [&](Vec3 a, Vec3 b, Vec3 c) {
            const bool front = glm::dot(glm::cross(b - a, c - a), local.direction) < 0;
            glm::dvec2 weights;
            double distance = 0;
            if (cull == (front ? Cull::Front : Cull::Back)) return;
            if (!glm::intersectRayTriangle(local.origin, local.direction / stretch, a, b, c, weights, distance)) return;
            if (distance > 0 && distance / stretch < nearest.distance)
                nearest = {&instance, distance / stretch, {}, glm::cross(b - a, c - a) * glm::dmat3(meshFromWorld)};
        });
    }
}

std::optional<Hit> pick(const FlatScene& flatScene, std::optional<double> ground, const Ray& ray) {
    Hit nearest;
    if (ground && ray.origin.y > *ground && ray.direction.y < 0)
        nearest.distance = (*ground - ray.origin.y) / ray.direction.y;
    for (const Instance& instance : flatScene.instances)
        pickIn(instance, flatScene.surfaces[instance.surface].cull(), ray, nearest);
    if (nearest.distance == infinity) return std::nullopt;
    nearest.point = ray.origin + nearest.distance * ray.direction;
    return nearest;
}

}  // namespace airlight
