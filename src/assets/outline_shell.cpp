#include "assets/outline_shell.h"

#include <algorithm>

namespace airlight {
namespace {

constexpr int probeCount = 64;
constexpr double widestGap = 0.05;  // of the skin's radius
constexpr std::size_t mostTriangleVisits = 20'000'000;

struct Triangle {
    Vec3 a, b, c;

    /// Points out of the front face; its length is twice the area.
    Vec3 normal() const { return glm::cross(b - a, c - a); }
    Vec3 centre() const { return (a + b + c) / 3.0; }
};

template <class Visit>
void forEachTriangle(const std::vector<const Instance*>& instances, const Visit& visit) {
    for (const Instance* instance : instances) {
        const bool mirrored = glm::determinant(instance->transform) < 0;
        const auto placed = [&](Vec3 corner) { return transformPoint(instance->transform, corner); };
        for (const Cluster& cluster : instance->mesh->clusters) {
            instance->mesh->forEachTriangle(cluster, [&](Vec3 a, Vec3 b, Vec3 c) {
                visit(Triangle{placed(a), placed(mirrored ? c : b), placed(mirrored ? b : c)});
            });
        }
    }
}

/// A short segment from the skin, out of its front face.
struct Probe {
    Vec3 start, span;
    bool met = false;

    /// Only a front face counts. A wall's outer side, seen from its room, is a back face.
    bool meets(const Triangle& triangle) const {
        const double approach = glm::dot(span, triangle.normal());
        if (approach >= 0) return false;
        const double along = glm::dot(triangle.a - start, triangle.normal()) / approach;
        const Vec3 hit = start + along * span;
        const auto within = [&](Vec3 from, Vec3 to) {
            return glm::dot(glm::cross(to - from, hit - from), triangle.normal()) >= 0;
        };
        return along >= 0 && along <= 1 && within(triangle.a, triangle.b) && within(triangle.b, triangle.c) &&
               within(triangle.c, triangle.a);
    }
};

/// Spread evenly by area. Empty unless the skin is inside-out.
std::vector<Probe> probesOf(const std::vector<const Instance*>& skin) {
    Bounds bounds;
    for (const Instance* instance : skin) bounds.add(instance->mesh->bounds.transformed(instance->transform));
    double area = 0;
    double volume = 0;
    forEachTriangle(skin, [&](const Triangle& triangle) {
        area += glm::length(triangle.normal());
        volume += glm::dot(triangle.a - bounds.centre(), triangle.normal());
    });
    std::vector<Probe> probes;
    if (volume >= -1e-3 * area * bounds.radius()) return probes;
    double passed = 0;
    forEachTriangle(skin, [&](const Triangle& triangle) {
        passed += glm::length(triangle.normal());
        while (static_cast<double>(probes.size()) + 0.5 < probeCount * passed / area) {
            probes.push_back({triangle.centre(), glm::normalize(triangle.normal()) * widestGap * bounds.radius()});
        }
    });
    return probes;
}

bool hugs(std::vector<Probe> probes, const std::vector<const Instance*>& others) {
    const double reach = glm::length(probes.front().span);
    forEachTriangle(others, [&](const Triangle& triangle) {
        const Vec3 centre = triangle.centre();
        const double near = reach + glm::distance(triangle.a, triangle.b) + glm::distance(triangle.a, triangle.c);
        for (Probe& probe : probes) {
            const Vec3 offset = probe.start - centre;
            if (glm::dot(offset, offset) < near * near) probe.met = probe.met || probe.meets(triangle);
        }
    });
    return 3 * std::ranges::count(probes, true, &Probe::met) > 2 * probeCount;
}

}  // namespace

void exemptOutlineShells(ModelAsset& model) {
    std::vector<std::vector<const Instance*>> bySurface(model.surfaces.size());
    std::size_t triangles = 0;
    for (const Instance& instance : model.instances) {
        bySurface[instance.surface].push_back(&instance);
        triangles += instance.mesh->triangleCount();
    }
    if (triangles > mostTriangleVisits) return;
    std::size_t visits = 0;
    for (std::size_t index = 0; index < model.surfaces.size() && visits < mostTriangleVisits; ++index) {
        if (model.surfaces[index].cull() != Cull::Back) continue;
        const std::vector<Probe> probes = probesOf(bySurface[index]);
        if (probes.empty()) continue;
        std::vector<const Instance*> others;
        for (const Instance& instance : model.instances) {
            if (instance.surface != index) others.push_back(&instance);
        }
        if (hugs(probes, others)) model.surfaces[index].material.shadows = false;
        visits += triangles;
    }
}

}  // namespace airlight
