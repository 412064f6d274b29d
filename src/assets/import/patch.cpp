#include "assets/import/patch.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "core/limits.h"

namespace airlight::imported {
namespace {

/// Positive for a turn to the left.
double turn(Vec2 a, Vec2 b, Vec2 c) { return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x)); }

/// On the plane of two axes, anticlockwise.
std::vector<Vec2> flatten(std::span<const Corner> outline, const VertexPool& pool) {
    const auto point = [&](std::size_t i) {
        return pool.positions[outline[i].position] - pool.positions[outline[0].position];
    };
    Vec3 normal(0);
    for (std::size_t i = 2; i < outline.size(); ++i) normal += glm::cross(point(i - 1), point(i));
    int axis = 0;
    while (axis < 2 && std::abs(normal[axis]) < largest(glm::abs(normal))) ++axis;
    std::vector<Vec2> flat(outline.size());
    for (std::size_t i = 0; i < flat.size(); ++i)
        flat[i] = {point(i)[(axis + 1) % 3], point(i)[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1)};
    return flat;
}

void clipEars(std::span<const Corner> outline, const std::vector<Vec2>& flat, std::vector<Corner>& triangles) {
    const std::size_t count = outline.size();
    std::vector<std::size_t> next(count), reflex;
    for (std::size_t i = 0; i < count; ++i) {
        next[i] = (i + 1) % count;
        if (turn(flat[(i + count - 1) % count], flat[i], flat[next[i]]) <= 0) reflex.push_back(i);
    }
    if (!reflex.empty()) limits::require(count, 100'000, "corners of a concave face");
    const auto isEar = [&](Vec2 a, Vec2 b, Vec2 c) {
        return turn(a, b, c) > 0 && std::ranges::none_of(reflex, [&](std::size_t i) {
                   // The bridge to a hole visits its ends twice.
                   const Vec2 p = flat[i];
                   return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c;
               });
    };
    std::size_t first = 0, misses = 0;
    for (std::size_t left = count; left >= 3;) {
        const std::size_t tip = next[first], last = next[tip];
        // An outline that crosses itself may have no ear, and the rest of it is a fan.
        if (misses <= left && left > 3 && !isEar(flat[first], flat[tip], flat[last])) {
            ++misses;
            first = tip;
            continue;
        }
        triangles.insert(triangles.end(), {outline[first], outline[tip], outline[last]});
        next[first] = last;
        if (misses <= left) misses = 0;
        --left;
    }
}

}  // namespace

std::uint32_t packColor(Vec3 srgb) {
    const auto code = [](double value) { return value > 0 ? value : 0.0; };  // NaN has no integer.
    return glm::packUnorm4x8(glm::vec4(code(srgb.r), code(srgb.g), code(srgb.b), 0));
}

void Patch::add(std::span<const Corner> outline, const VertexPool& pool) {
    if (outline.size() < cornersPerElement()) return;
    limits::require((corners.size() + outline.size()) / cornersPerElement(), limits::meshElements, "faces or points");
    if (topology == Topology::Points || outline.size() == cornersPerElement()) {
        corners.insert(corners.end(), outline.begin(), outline.end());
    } else if (topology == Topology::Lines) {
        for (std::size_t i = 1; i < outline.size(); ++i) corners.insert(corners.end(), {outline[i - 1], outline[i]});
    } else {
        clipEars(outline, flatten(outline, pool), corners);
    }
}

}  // namespace airlight::imported
