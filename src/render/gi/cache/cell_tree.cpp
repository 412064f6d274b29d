#include "render/gi/cache/cell_tree.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <queue>

namespace airlight::gi {
namespace {

/// Things so small that rays through a large cell would miss them.
using Features = std::vector<const Bounds*>;

struct Candidate {
    int cell = 0;
    double worth = 0;
    Features features;

    bool operator<(const Candidate& other) const { return std::tie(worth, cell) < std::tie(other.worth, other.cell); }
};

std::vector<Bounds> featuresOf(const TracedScene& scene) {
    std::vector<Bounds> all = scene.fogs.volumes();
    for (const Instance& instance : scene.flatScene.instances) {
        if (!scene.flatScene.surfaces[instance.surface].castsShadows()) continue;
        if (!instance.outlinesTerrain) all.push_back(instance.mesh->bounds.transformed(instance.transform));
        if (instance.outlinesTerrain || instance.mesh->clusters.size() == 1) continue;
        for (const Cluster& cluster : instance.mesh->clusters)
            all.push_back(cluster.bounds.transformed(instance.transform));
    }
    return all;
}

/// From 0 to 1: how much the light is likely to vary over a cube. Next to one plane, or in thin fog, it varies little.
double unevennessOf(const TracedScene& scene, Vec3 low, double side, Rng rng) {
    constexpr int count = 24;
    constexpr double ofOnePlane = 0.2;
    const DirectionSampler directions(count, rng);
    std::optional<Hit> first;
    double bent = 0;
    Vec2 opacities(0);
    for (int i = 0; i < count; ++i) {
        const Ray ray{low + side * rng.inCube(), directions[i]};
        if (i % 2 == 0 && !(scene.ground && ray.origin.y < scene.ground->height)) {
            const double opacity = 1 - std::exp(-scene.fogs.depthAlong(ray, side));
            opacities += Vec2(opacity, opacity * opacity) * (2.0 / count);
        }
        const Hit hit = scene.wallOn(ray, (i % 3 == 0 ? 4 : 1) * side);
        if (hit.intersection.distance == infinity) continue;
        if (!first) first = hit;
        const double offPlane = std::abs(glm::dot(hit.position() - first->position(), first->normal)) / side;
        const double unlike = glm::max(3 * offPlane, 1.5 * glm::length(glm::cross(hit.normal, first->normal)));
        bent = glm::max(bent, glm::clamp(unlike, ofOnePlane, 1.0) * (hit.intersection.distance > side ? 0.5 : 1));
    }
    const double patchiness = std::sqrt(glm::max(opacities.y - (opacities.x * opacities.x), 0.0));
    const double fog = opacities.x > 0 ? ofOnePlane + (0.5 * opacities.x) + patchiness : 0;
    return glm::min(std::max({bent, fog, ofOnePlane / 2}), 1.0);
}

/// About the angle that a cell spans from the focus.
double prominenceOf(const Bounds& cell, const Region& region) {
    const double side = cell.size().x;
    const Bounds focus{region.focus - region.focusWidth / 2, region.focus + region.focusWidth / 2};
    const double angle = side / (glm::max(focus.distanceTo(cell.centre()) - (side / 2), 0.0) + region.focusWidth);
    if (std::ranges::any_of(region.lamps, [&](Vec3 lamp) { return cell.distanceTo(lamp) < side / 2; }))
        return 4 * angle;
    const Vec3 offset = cell.centre() - region.focus;
    const double aside =
        std::atan2(glm::length(glm::cross(offset, region.viewAxis)), glm::dot(offset, region.viewAxis));
    return aside > region.viewAngle + (1.2 * angle) ? 0.4 * angle : angle;
}

Candidate appraised(const CellTree& tree, const TracedScene& scene, int index, const Features& ofParent) {
    const CellTree::Cell& cell = tree.cells[index];
    const double side = tree.metresOf(cell);
    const Bounds box{tree.pointAt(cell.low), tree.pointAt(cell.low + cell.width())};
    Candidate candidate{index};
    if (cell.depth == CellTree::deepest || (scene.ground && box.high.y < scene.ground->height)) return candidate;
    std::ranges::copy_if(ofParent, std::back_inserter(candidate.features), [&](const Bounds* feature) {
        return feature->radius() < side / 2 && box.distanceTo(feature->centre()) <= feature->radius();
    });
    const Rng rng(glm::dot(Vec3(cell.low), Vec3(1, CellTree::steps, 0x1p36)) + cell.depth);
    const double unevenness = candidate.features.empty() ? unevennessOf(scene, box.low, side, rng) : 1;
    candidate.worth = unevenness * prominenceOf(box, tree.region);
    return candidate;
}

}  // namespace

CellTree::CellTree(const TracedScene& scene, const Region& where, int mostLeaves, double finestAngle)
    : region(where), cells(1) {
    const std::vector<Bounds> features = featuresOf(scene);
    Candidate root{0, infinity};
    for (const Bounds& feature : features) root.features.push_back(&feature);
    std::priority_queue<Candidate> waiting;
    waiting.push(root);
    const auto wantsMore = [&] { return std::ssize(waiting) < mostLeaves && waiting.top().worth > finestAngle; };
    while (wantsMore()) {
        // A few at a time, for the threads to share.
        std::vector<Candidate> parents;
        const int first = static_cast<int>(cells.size());
        do {
            const Candidate& parent = parents.emplace_back(waiting.top());
            waiting.pop();
            cells[parent.cell].firstChild = static_cast<int>(cells.size());
            const Cell cell = cells[parent.cell];
            for (int n = 0; n < 8; ++n) cells.push_back({cell.low + octant(n) * (cell.width() / 2), cell.depth + 1});
        } while (parents.size() < waiting.size() / 100 && wantsMore());
        std::vector<Candidate> children(8 * parents.size());
        tbb::parallel_for(0, static_cast<int>(children.size()),
                          [&](int i) { children[i] = appraised(*this, scene, first + i, parents[i / 8].features); });
        for (Candidate& child : children) waiting.push(std::move(child));
    }
    for (int index = 0; index < std::ssize(cells); ++index) {
        if (cells[index].firstChild != 0) continue;
        cells[index].leaf = static_cast<int>(leaves.size());
        leaves.push_back(index);
    }
}

CellTree::Place CellTree::find(Vec3 point) const {
    const Vec3 lattice = (point - region.corner) * (steps / region.side);
    if (!(largest(glm::abs(lattice - steps / 2.0)) < steps / 2.0)) return {nullptr, Vec3(0)};
    const glm::ivec3 whole(lattice);
    const Cell* cell = cells.data();
    for (int bit = deepest - 1; cell->firstChild != 0; --bit) {
        const glm::ivec3 upper = (whole >> bit) & 1;
        cell = &cells[cell->firstChild + upper.x + (2 * upper.y) + (4 * upper.z)];
    }
    return {cell, (lattice - Vec3(cell->low)) / static_cast<double>(cell->width())};
}

}  // namespace airlight::gi
