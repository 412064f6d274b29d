// Directions, transforms, boxes and colours, in the conventions of a scene.
#pragma once

#include <airlight/types.h>

#include <glm/glm.hpp>
#include <limits>
#include <numbers>

namespace airlight {

constexpr double pi = std::numbers::pi;
constexpr double infinity = std::numeric_limits<double>::infinity();

inline Vec3 toVector(Color color) { return {color.r, color.g, color.b}; }
inline Color toColor(Vec3 rgb) { return {rgb.r, rgb.g, rgb.b}; }
inline double largest(Vec3 v) { return glm::max(v.x, glm::max(v.y, v.z)); }

inline Vec3 transformPoint(const glm::dmat4& matrix, Vec3 point) { return Vec3{matrix * glm::dvec4(point, 1)}; }

/// Degrees about the fixed X, Y and Z axes, in that order.
glm::dmat3 rotationFromDegrees(Vec3 angles);

/// Scales, then turns, then moves.
glm::dmat4 placement(Vec3 position, Vec3 rotationDegrees, Vec3 scale);

/// Azimuth runs clockwise from -Z, elevation up from the horizon; both in degrees.
struct Bearing {
    double azimuth = 0, elevation = 0;
};

Vec3 directionOf(Bearing bearing);
Bearing bearingOf(Vec3 direction);

/// Columns right, up and back of a level view along `forward`. Looking straight down, the azimuth `north` is up.
glm::dmat3 basisLookingAlong(Vec3 forward, double north = 0);

struct Bounds {
    Vec3 low{infinity}, high{-infinity};

    bool empty() const { return low.x > high.x; }
    Vec3 centre() const { return empty() ? Vec3(0) : (low + high) / 2.0; }
    Vec3 size() const { return empty() ? Vec3(0) : high - low; }
    double radius() const { return glm::length(size()) / 2; }
    Vec3 corner(unsigned index) const;
    double distanceTo(Vec3 point) const { return glm::distance(point, glm::clamp(point, low, high)); }
    double farthestFrom(Vec3 point) const { return glm::length(glm::abs(point - centre()) + size() / 2.0); }
    Bounds transformed(const glm::dmat4& matrix) const;

    void add(Vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    bool operator==(const Bounds&) const = default;
};

/// Of linear Rec.709.
inline double luminanceOf(Vec3 rgb) { return glm::dot(rgb, Vec3(0.2126, 0.7152, 0.0722)); }

/// sRGB's transfer function, from 0 to 1.
double linearFromSrgb(double code);
double srgbFromLinear(double level);

}  // namespace airlight
