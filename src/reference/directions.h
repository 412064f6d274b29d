// Ways to pick a direction or a distance, each with its density.
#pragma once

#include <cmath>

#include "optics/viewpoint.h"

namespace airlight::reference {

inline double squared(double x) { return x * x; }

/// The power heuristic's weight for the first of two ways to sample.
inline double misWeight(double density, double other) { return 1 / (1 + squared(other / density)); }

/// Its last column is `axis` (Duff and others 2017).
inline glm::dmat3 frameRound(Vec3 axis) {
    const double sign = std::copysign(1.0, axis.z);
    const double a = -1 / (sign + axis.z);
    const double b = axis.x * axis.y * a;
    return {
        {1 + (sign * axis.x * axis.x * a), sign * b, -sign * axis.x}, {b, sign + (axis.y * axis.y * a), -axis.y}, axis};
}

inline Vec2 onCircle(double turn) {
    const auto angle = static_cast<float>(2 * pi * turn);
    return glm::normalize(Vec2(std::cos(angle), std::sin(angle)));
}

inline Vec3 roundAxis(Vec3 axis, double cosine, double turn) {
    return frameRound(axis) * Vec3(std::sqrt(glm::max(1 - (cosine * cosine), 0.0)) * onCircle(turn), cosine);
}

inline Vec3 sampleCosine(Vec3 normal, Vec2 u) { return roundAxis(normal, std::sqrt(u.x), u.y); }

/// `cosine` is between the directions of travel before and after.
inline double henyeyGreenstein(double cosine, double g) {
    const double spread = 1 + (g * g) - (2 * g * cosine);
    return (1 - (g * g)) / (4 * pi * spread * std::sqrt(spread));
}

inline Vec3 sampleHenyeyGreenstein(Vec3 travel, double g, Vec2 u) {
    const double s = (2 * u.x) - 1;
    const double cosine = std::abs(g) < 1e-4 ? s : (1 + (g * g) - squared((1 - (g * g)) / (1 + (g * s)))) / (2 * g);
    return roundAxis(travel, glm::clamp(cosine, -1.0, 1.0), u.y);
}

/// Distances along a stretch of a ray, spread evenly over the angle that it subtends at a point (Kulla and Fajardo
/// 2012).
class EquiAngular {
public:
    EquiAngular(const Ray& ray, Vec2 stretch, Vec3 point)
        : nearest_(glm::dot(point - ray.origin, ray.direction)),
          miss_(glm::max(glm::distance(point, ray.origin + nearest_ * ray.direction), 1e-6 * (1 + std::abs(nearest_)))),
          angles_(glm::atan((stretch - nearest_) / miss_)) {}

    double sample(double u) const { return nearest_ + (miss_ * std::tan(glm::mix(angles_.x, angles_.y, u))); }
    double density(double t) const {
        return miss_ / (glm::max(angles_.y - angles_.x, 1e-30) * (squared(miss_) + squared(t - nearest_)));
    }

private:
    double nearest_, miss_;
    Vec2 angles_;
};

/// Where a line lies within a sphere about the origin. Empty, with x over y, if it misses. `direction` need not be a
/// unit.
inline Vec2 spanInSphere(Vec3 from, Vec3 direction, double radius) {
    const double rate = glm::dot(direction, direction);
    const double middle = -glm::dot(from, direction) / rate;
    const Vec3 nearest = from + middle * direction;
    const double half = (squared(radius) - glm::dot(nearest, nearest)) / rate;
    return half > 0 ? middle + Vec2(-1, 1) * std::sqrt(half) : Vec2(infinity, -infinity);
}

inline Vec2 overlap(Vec2 first, Vec2 second) { return {glm::max(first.x, second.x), glm::min(first.y, second.y)}; }

}  // namespace airlight::reference
