#include <airlight/daylight.h>
#include "core/limits.h"
#include "measure/layout.h"
#include "reference/directions.h"

namespace airlight::daylight {

namespace {

/// Metres. Panes nearer than this, as in double glazing or across a glazing bar, are one window.
constexpr double widestGap = 0.06;
/// The same, within one node of a model.
constexpr double widestMullion = 0.25;
constexpr double leastGlazedArea = 0.05;

struct Pane {
    Bounds bounds;
    Vec3 normal;  ///< Of its largest triangle,
    double largestArea, area;
    Vec3 moment;  ///< and its middle, times its area.
    const Instance* instance;

    bool touches(const Pane& other) const {
        return largest(glm::max(bounds.low - other.bounds.high, other.bounds.low - bounds.high)) <
               (instance->node >= 0 && std::tie(instance->owner, instance->node) ==
                                           std::tie(other.instance->owner, other.instance->node)
                    ? widestMullion
                    : widestGap);
    }

    void join(const Pane& other) {
        bounds.add(other.bounds);
        if (other.largestArea > largestArea)
            std::tie(normal, largestArea, instance) = std::tie(other.normal, other.largestArea, other.instance);
        area += other.area;
        moment += other.moment;
    }
};

std::vector<Pane> panesOf(const Site& site) {
    std::vector<Pane> panes;
    for (const Instance& instance : site.flatScene.instances) {
        const Material& material = site.flatScene.surfaces[instance.surface].material;
        if (material.transmission == 0 && material.opacity == 1) continue;
        site.forEachTriangle(instance, [&](const glm::dmat3& corners) {
            const double area = glm::length(areaOf(corners)) / 2;
            Pane pane{{}, glm::normalize(areaOf(corners)), area, area, corners * Vec3(area / 3), &instance};
            for (int i = 0; i < 3; ++i) pane.bounds.add(corners[i]);
            // Glass that meets at a corner faces two ways. A pane's own rim is too narrow to count.
            const auto belongs = [&](const Pane& other) {
                const bool rim =
                    glm::min(pane.largestArea, other.largestArea) < 0.1 * glm::max(pane.largestArea, other.largestArea);
                return pane.touches(other) && (rim || std::abs(glm::dot(pane.normal, other.normal)) > 0.9);
            };
            for (auto other = std::ranges::find_if(panes, belongs); other != panes.end();
                 other = std::ranges::find_if(panes, belongs)) {
                pane.join(*other);
                panes.erase(other);
            }
            panes.push_back(pane);
            limits::require(panes.size(), limits::points, "panes of glass");
        });
    }
    std::erase_if(panes, [](const Pane& pane) { return pane.area < leastGlazedArea; });
    return panes;
}

/// How many of some rays from there reach the sky.
int opennessAt(const Site& site, const Ray& side) {
    constexpr int count = 64;
    int open = 0;
    for (int i = 0; i < count; ++i) {
        const Vec3 direction =
            reference::sampleCosine(side.direction, {(i + 0.5) / count, glm::fract(i * std::numbers::phi)});
        open += site.firstHit({side.origin, direction}).instance == nullptr ? 1 : 0;
    }
    return open;
}

/// Just beyond the last of its sheets of glass, and of any bar in its middle.
Ray sideOf(const Site& site, const Pane& pane, Vec3 normal) {
    Ray side{pane.moment / pane.area, normal};
    const double step = glm::max(2 * site.clearanceAt(side.origin), 1e-3);
    side.origin += normal * step;
    for (int sheet = 0; sheet < 8; ++sheet) {
        const Site::Hit hit = site.firstHit(side, 2 * widestGap);
        if (hit.instance == nullptr) break;
        side.origin += normal * (hit.distance + step);
    }
    return side;
}

}  // namespace

std::vector<Point> windowsOn(const Site& site) {
    std::vector<Point> points;
    for (const Pane& pane : panesOf(site)) {
        const Ray front = sideOf(site, pane, pane.normal), back = sideOf(site, pane, -pane.normal);
        const int inFront = opennessAt(site, front), behind = opennessAt(site, back);
        // Glass indoors is no window.
        if (inFront + behind == 0) continue;
        const Ray& outer = inFront > behind || (inFront == behind && front.direction.y >= 0) ? front : back;
        const std::string name = site.nameOf(*pane.instance);
        points.push_back({.name = fmt::format("Window {} ({}{}{})", points.size() + 1, name, name.empty() ? "" : ", ",
                                              facingText(outer.direction, northOf(site.scene))),
                          .position = outer.origin,
                          .normal = outer.direction});
    }
    return points;
}

}  // namespace airlight::daylight
