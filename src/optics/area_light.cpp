#include <airlight/area_light.h>
#include <cmath>
#include "optics/lights.h"

namespace airlight {

namespace {

Vec2 usualSizeOf(LightKind kind) {
    if (kind == LightKind::Tube) return {0.026, 1.2};
    return Vec2(kind == LightKind::Disc ? 0.2 : 0.6);
}

}  // namespace

AreaLight::AreaLight(const Light& light)
    : kind(light.kind),
      centre(light.position),
      axes(basisLookingAlong(light.direction) * rotationFromDegrees({0, 0, -light.roll})),
      half(light.size.value_or(usualSizeOf(kind)) / 2.0) {
    axes[2] = -axes[2];
    if (kind == LightKind::Tube) std::swap(axes[1], axes[2]);
}

double AreaLight::area() const {
    if (kind == LightKind::Tube) return 4 * pi * half.x * half.y;
    return (kind == LightKind::Disc ? pi : 4) * half.x * half.y;
}

Bounds AreaLight::bounds() const {
    const Vec3 reach = glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y +
                       glm::abs(axes[2]) * (kind == LightKind::Tube ? half.x : 0);
    return {centre - reach, centre + reach};
}

AreaLight::SurfacePoint AreaLight::pointAt(Vec2 u) const {
    const Vec2 round(std::cos(2 * pi * u.x), std::sin(2 * pi * u.x));
    if (kind == LightKind::Tube) {
        const Vec3 normal = axes * Vec3(round.x, 0, round.y);
        return {centre + normal * half.x + axes[1] * (half.y * ((2 * u.y) - 1)), normal};
    }
    return {centre + axes * Vec3(half * (kind == LightKind::Disc ? round * std::sqrt(u.y) : 2.0 * u - 1.0), 0),
            axes[2]};
}

double AreaLight::distanceAlong(const Ray& ray) const {
    const Vec3 from = (ray.origin - centre) * axes;
    const Vec3 along = ray.direction * axes;
    if (kind == LightKind::Tube) {
        const Vec2 start(from.x, from.z);
        const Vec2 across(along.x, along.z);
        const double middle = -glm::dot(start, across) / glm::dot(across, across);
        const Vec2 nearest = start + middle * across;
        const double inside = (half.x * half.x) - glm::dot(nearest, nearest);
        if (!(inside > 0)) return infinity;
        const double t = middle - std::sqrt(inside / glm::dot(across, across));
        return t > 0 && std::abs(from.y + (t * along.y)) <= half.y ? t : infinity;
    }
    if (from.z <= 0 || along.z >= 0) return infinity;
    const double t = -from.z / along.z;
    const Vec2 place = glm::abs(Vec2(from + t * along)) / half;
    return (kind == LightKind::Disc ? glm::length(place) : glm::max(place.x, place.y)) <= 1 ? t : infinity;
}

Vec3 AreaLight::normalAt(Vec3 point) const {
    if (kind != LightKind::Tube) return axes[2];
    return glm::normalize(point - centre - axes[1] * glm::dot(point - centre, axes[1]));
}

Vec3 radianceOf(const Light& light) { return strengthOf(light) / AreaLight(light).outlineArea(); }

}  // namespace airlight
