#include "gizmo/shape.h"

namespace airlight::gizmo {
namespace {

constexpr double bold = 0.2, thin = 0.05;

/// Red, green or blue, for a world axis or its opposite.
Rgba colorOf(Vector axis, double alpha = 1) { return {std::abs(axis[0]), std::abs(axis[1]), std::abs(axis[2]), alpha}; }

void addArc(std::vector<Segment>& segments, Vector start, Vector quarter, int degrees, double width, Rgba color) {
    constexpr int step = 6;
    const auto at = [&](int angle) {
        return std::cos(angle * radiansPerDegree) * start + std::sin(angle * radiansPerDegree) * quarter;
    };
    for (int angle = 0; angle < degrees; angle += step) segments.push_back({at(angle), at(angle + step), width, color});
}

/// `side` and `otherSide` are square to the arrow and to each other.
void addArrow(std::vector<Segment>& segments, const Segment& shaft, Vector side, Vector otherSide) {
    segments.push_back(shaft);
    const Vector neck = shaft.to + 0.16 * radius * unit(shaft.from - shaft.to);
    for (const Vector barb : {side, -1 * side, otherSide, -1 * otherSide}) {
        segments.push_back({neck + 0.055 * radius * barb, shaft.to, shaft.width, shaft.color});
    }
}

}  // namespace

std::vector<Segment> segmentsOf(Angles angles, Axes axes) {
    const auto [north, east, up] = compassOf(axes);
    std::vector<Segment> segments;
    for (const double fraction : {0.25, 0.5, 0.75, 1.0}) {
        addArc(segments, fraction * radius * north, fraction * radius * east, 360, fraction == 1 ? bold : thin,
               {0.2, 0.2, fraction, 1});
    }
    addArc(segments, radius * north, radius * up, 180, thin, colorOf(east));
    addArc(segments, radius * east, radius * up, 180, thin, colorOf(north));

    const std::array<Vector, 3> world{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (std::size_t i = 0; i < 3; ++i) {
        addArrow(segments, {{}, radius * world[i], bold, colorOf(world[i], 0.5)}, world[(i + 1) % 3],
                 world[(i + 2) % 3]);
    }

    const Vector toLight = directionOf(angles, axes);
    Vector corner{};
    for (const Vector axis : {world[0], world[1] == up ? world[2] : world[1], up}) {
        const Vector next = corner + radius * dot(toLight, axis) * axis;
        segments.push_back({corner, next, thin, colorOf(axis)});
        corner = next;
    }

    const Rgba tint{0.5 + (0.5 * toLight[0]), 0.5 + (0.5 * toLight[1]), 0.5 + (0.5 * toLight[2]), 1};
    addArrow(segments, {arrowTail * toLight, 0.25 * radius * toLight, bold, tint},
             directionOf({angles.azimuth + 90, 0}, axes), directionOf({angles.azimuth, angles.elevation + 90}, axes));
    return segments;
}

}  // namespace airlight::gizmo
