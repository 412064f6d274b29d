// The little vector maths that the gizmo needs, and the compass in each set of axes.
#pragma once

#include <airlight/gizmo.h>

#include <cmath>
#include <numbers>

namespace airlight::gizmo {

constexpr double radiansPerDegree = std::numbers::pi / 180;

inline Vector operator+(Vector a, Vector b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Vector operator*(double k, Vector v) { return {k * v[0], k * v[1], k * v[2]}; }
inline Vector operator-(Vector a, Vector b) { return a + -1 * b; }
inline double dot(Vector a, Vector b) { return (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]); }
inline Vector unit(Vector v) { return 1 / std::sqrt(dot(v, v)) * v; }

struct Compass {
    Vector north, east, up;
};

inline Compass compassOf(Axes axes) {
    switch (axes) {
        case Axes::YUpLeftHanded: return {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
        case Axes::ZUpRightHanded: return {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
        case Axes::ZUpLeftHanded: return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        default: return {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}};
    }
}

}  // namespace airlight::gizmo
