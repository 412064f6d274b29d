#include "render/gi/cache/lattice.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <functional>
#include <unordered_map>

namespace airlight::gi {
namespace {

/// Adds a plane for the nearest wall toward the other corners that no plane hides yet, as often as there is room.
void fence(Corner& corner, int own, const TracedScene& scene, Vec3 low, double side) {
    std::vector<Hit> walls;
    for (int other = 0; other < 8; ++other) {
        if (other == own) continue;
        const Vec3 offset = side * Vec3(octant(other) - octant(own));
        const Hit hit = scene.wallOn({low + side * Vec3(octant(own)), glm::normalize(offset)}, glm::length(offset));
        if (hit.intersection.distance < infinity) walls.push_back(hit);
    }
    std::ranges::sort(walls, {}, [](const Hit& hit) { return hit.intersection.distance; });
    for (glm::vec4& plane : corner.planes) {
        std::erase_if(walls,
                      [&](const Hit& wall) { return corner.clearanceAt((wall.position() - low) / side) < 0.02F; });
        if (walls.empty()) return;
        plane = {walls[0].normal, glm::dot(walls[0].normal, 0.5 - (walls[0].position() - low) / side)};
    }
}

bool seeEachOther(const Leaf& leaf, int a, int b) {
    return leaf.corners.at(a).clearanceAt(octant(b)) > 0 && leaf.corners.at(b).clearanceAt(octant(a)) > 0;
}

void findRooms(Leaf& leaf) {
    for (int n = 0; n < 8; ++n) {
        int seen = 0;
        while (seen < n && !seeEachOther(leaf, n, seen)) ++seen;
        leaf.corners.at(n).room = seen < n ? leaf.corners.at(seen).room : leaf.rooms++;
    }
}

/// A probe takes them from its smallest cells.
void findNeighbours(Lattice& lattice, const CellTree& tree) {
    for (const int index : tree.leaves) {
        const Leaf& leaf = lattice.leaves[tree.cells[index].leaf];
        for (int n = 0; n < 8; ++n) {
            Probe& probe = lattice.probes[leaf.corners.at(n).probe];
            if (probe.depth != tree.cells[index].depth) continue;
            for (int axis = 0; axis < 3; ++axis) {
                const int other = leaf.corners.at(n ^ (1 << axis)).probe;
                if (lattice.probes[other].hasLight() && seeEachOther(leaf, n, n ^ (1 << axis)))
                    probe.neighbours.at(axis)[octant(n)[axis]] = other;
            }
        }
    }
}

std::vector<std::pair<int, double>> parentsOf(const Probe& probe, const Lattice& lattice, const CellTree& tree) {
    const CellTree::Cell* largest = nullptr;
    for (int n = 0; n < 8; ++n) {
        const CellTree::Cell* cell = tree.find(tree.pointAt(Vec3(probe.at + octant(n)) - 0.5)).cell;
        if (largest == nullptr || cell->depth < largest->depth) largest = cell;
    }
    const Vec3 within = Vec3(probe.at - largest->low) / static_cast<double>(largest->width());
    std::vector<std::pair<int, double>> parents;
    double total = 0;
    for (int n = 0; n < 8; ++n) {
        const Corner& corner = lattice.leaves[largest->leaf].corners.at(n);
        const Vec3 nearness = 1.0 - glm::abs(Vec3(octant(n)) - within);
        const double weight = nearness.x * nearness.y * nearness.z;
        if (weight == 1 || (weight > 0 && lattice.probes[corner.probe].onRim)) return {};
        if (weight == 0 || lattice.probes[corner.probe].buried || corner.clearanceAt(within) < 0.02F) continue;
        parents.emplace_back(corner.probe, weight);
        total += weight;
    }
    for (auto& parent : parents) parent.second /= total;
    return parents;
}

void putGatheringFirst(Lattice& lattice) {
    std::vector<int> numbers(lattice.probes.size());
    int first = 0;
    int later = static_cast<int>(std::ranges::count_if(lattice.probes, &Probe::gathers));
    std::ranges::transform(lattice.probes, numbers.begin(),
                           [&](const Probe& probe) { return probe.gathers() ? first++ : later++; });
    std::stable_partition(lattice.probes.begin(), lattice.probes.end(), std::mem_fn(&Probe::gathers));
    for (Probe& probe : lattice.probes) {
        for (auto& parent : probe.parents) parent.first = numbers[parent.first];
    }
    for (Leaf& leaf : lattice.leaves) {
        for (Corner& corner : leaf.corners) corner.probe = numbers[corner.probe];
    }
}

}  // namespace

float Corner::clearanceAt(glm::vec3 within) const {
    const glm::vec4 point(within - 0.5F, 1);
    return std::min({glm::dot(planes[0], point), glm::dot(planes[1], point), glm::dot(planes[2], point)});
}

int Leaf::roomAt(Vec3 within) const {
    if (rooms == 1) return 0;
    int room = rooms;
    float widest = 0;
    for (const Corner& corner : corners) {
        const float clearance = corner.clearanceAt(within);
        room = clearance > widest ? corner.room : room;
        widest = std::max(clearance, widest);
    }
    return room;
}

Lattice::Lattice(const TracedScene& scene, const CellTree& tree) : leaves(tree.leaves.size()) {
    std::unordered_map<std::int64_t, int> numbers;
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        const CellTree::Cell& cell = tree.cells[tree.leaves[i]];
        for (int n = 0; n < 8; ++n) {
            const glm::ivec3 at = cell.low + octant(n) * cell.width();
            const std::int64_t key = at.x + (std::int64_t{at.y} << 20) + (std::int64_t{at.z} << 40);
            const auto [entry, isNew] = numbers.try_emplace(key, probes.size());
            if (isNew) probes.push_back({.at = at, .onRim = glm::any(glm::equal(at % CellTree::steps, glm::ivec3(0)))});
            probes[entry->second].depth = std::max(probes[entry->second].depth, cell.depth);
            leaves[i].corners.at(n).probe = entry->second;
        }
    }
    tbb::parallel_for(std::size_t{0}, probes.size(),
                      [&](std::size_t i) { probes[i].buried = scene.buries(tree.pointAt(probes[i].at)); });
    tbb::parallel_for(std::size_t{0}, leaves.size(), [&](std::size_t i) {
        const CellTree::Cell& cell = tree.cells[tree.leaves[i]];
        for (int n = 0; n < 8; ++n) {
            Corner& corner = leaves[i].corners.at(n);
            const Vec3 low = tree.pointAt(cell.low);
            fence(corner, n, scene, low, tree.metresOf(cell));
            // Rays do not meet the ground from below.
            if (scene.ground && tree.pointAt(probes[corner.probe].at).y <= scene.ground->height)
                corner.planes.back() = {0, -1, 0, ((scene.ground->height - low.y) / tree.metresOf(cell)) - 0.5};
        }
        findRooms(leaves[i]);
    });
    tbb::parallel_for_each(probes, [&](Probe& probe) {
        if (probe.hasLight()) probe.parents = parentsOf(probe, *this, tree);
    });
    putGatheringFirst(*this);
    findNeighbours(*this, tree);
}

}  // namespace airlight::gi
