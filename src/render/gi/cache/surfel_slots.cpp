#include "render/gi/cache/surfel_slots.h"

#include "render/gi/probe_data.h"

namespace airlight::gi {
namespace {

/// Six ways to face, fog in a whole cell, and fog in an eighth of one.
constexpr int kinds = 8, wholeFog = 6, partFog = 7;
constexpr int slotsPerRoom = 8 * kinds;

/// Beyond the tree there are a few surfels in each direction, at distances that double.
constexpr int outerRings = 6;
constexpr int firstOuter = shared::blackSurfel + 1;
constexpr int firstInner = firstOuter + (2 * outerRings * shared::blackSurfel);

/// As surround.glsl maps it.
int skySurfelToward(Vec3 direction) {
    const glm::vec3 way(direction);
    const Vec2 signedUv(std::atan2(way.x, way.z) / pi, std::copysign(std::sqrt(std::abs(way.y)), way.y));
    const glm::ivec2 at =
        glm::clamp(glm::ivec2((0.5 + 0.5 * signedUv) * Vec2(shared::skySurfels)), {0, 0}, shared::skySurfels - 1);
    return at.x + (shared::skySurfels.x * at.y);
}

int facingOf(Vec3 normal) {
    int axis = 0;
    while (axis < 2 && std::abs(normal[axis]) < largest(glm::abs(normal))) ++axis;
    return (2 * axis) + (normal[axis] < 0 ? 1 : 0);
}

bool splitsFog(const Hit& hit, double cellWidth) { return hit.extinction * cellWidth > 0.3; }

}  // namespace

SurfelSlots::SurfelSlots(const CellTree& tree, const Lattice& lattice)
    : tree_(tree), lattice_(lattice), firstOfLeaf_{firstInner} {
    for (const Leaf& leaf : lattice.leaves)
        firstOfLeaf_.push_back(firstOfLeaf_.back() + ((leaf.rooms > 1 ? leaf.rooms + 1 : 1) * slotsPerRoom));
}

std::uint32_t SurfelSlots::slotOf(const Hit& hit) const {
    if (hit.intersection.distance == infinity) return skySurfelToward(hit.ray.direction);
    const auto [cell, within] = tree_.find(hit.position());
    if (cell == nullptr) {
        const Vec3 outward = ((hit.position() - tree_.region.corner) / tree_.region.side) - 0.5;
        const int ring = std::clamp(std::ilogb(2 * glm::length(outward)), 0, outerRings - 1);
        return firstOuter + (((2 * ring) + (hit.fog != nullptr ? 1 : 0)) * shared::blackSurfel) +
               skySurfelToward(glm::normalize(outward));
    }
    const int room = lattice_.leaves[cell->leaf].roomAt(within + 0.01 * hit.normal);
    const int first = static_cast<int>(firstOfLeaf_[cell->leaf]) + (room * slotsPerRoom);
    if (hit.fog != nullptr && !splitsFog(hit, tree_.metresOf(*cell))) return first + wholeFog;
    const glm::ivec3 half(within * 2.0);
    return first + (kinds * (half.x + (2 * half.y) + (4 * half.z))) +
           (hit.fog != nullptr ? partFog : facingOf(hit.normal));
}

Bounds SurfelSlots::cubeOf(const Hit& hit) const {
    const auto [cell, within] = tree_.find(hit.position());
    if (cell == nullptr) return {hit.position(), hit.position()};
    const double parts = hit.fog == nullptr || splitsFog(hit, tree_.metresOf(*cell)) ? 2 : 1;
    const Vec3 low = tree_.pointAt(Vec3(cell->low) + glm::floor(within * parts) * (cell->width() / parts));
    return {low, low + tree_.metresOf(*cell) / parts};
}

}  // namespace airlight::gi
