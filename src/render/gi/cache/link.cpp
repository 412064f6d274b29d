#include "render/gi/cache/link.h"

#include <array>

#include "render/gi/probe_data.h"

namespace airlight::gi {
namespace {

constexpr std::uint32_t lowBits = (1U << shared::indexBits) - 1;
constexpr int steps = shared::directionSteps;
const Vec3 weightSteps(127, 127, 63);

/// Between the upper half of an octahedron and its lower half, as in maths.glsl.
Vec2 foldedOver(Vec2 v) {
    return glm::mix(Vec2(1), Vec2(-1), glm::lessThan(v, Vec2(0))) * (1.0 - glm::abs(Vec2(v.y, v.x)));
}

std::uint32_t bitsOfDirection(Vec3 direction) {
    const Vec2 level = Vec2(direction.x, direction.z) / glm::dot(glm::abs(direction), Vec3(1));
    const glm::uvec2 at(
        glm::clamp((0.5 + 0.5 * (direction.y < 0 ? foldedOver(level) : level)) * double{steps}, 0.0, steps - 1.0));
    return (at.x + (steps * at.y)) << shared::indexBits;
}

glm::vec3 directionIn(std::uint32_t word) {
    static const auto directions = [] {
        std::array<glm::vec3, std::size_t{steps} * steps> all{};
        for (int code = 0; code < std::ssize(all); ++code) {
            const Vec2 at = (Vec2(glm::ivec2(code % steps, code / steps)) + 0.5) * (2.0 / steps) - 1.0;
            const double up = 1 - std::abs(at.x) - std::abs(at.y);
            const Vec2 level = up < 0 ? foldedOver(at) : at;
            all.at(code) = glm::normalize(Vec3(level.x, up, level.y));
        }
        return all;
    }();
    return directions[word >> shared::indexBits];
}

/// Rounded at random, so that it is right on average.
std::uint32_t bitsOfWeight(Vec3 weight, Rng& rng) {
    const glm::uvec3 codes(glm::min(weight * weightSteps + rng.uniform(), weightSteps));
    return codes.r | (codes.g << 7U) | (codes.b << 14U);
}

}  // namespace

Link::Link() : end_(shared::blackSurfel), start_(0) {}

Link::Link(std::uint32_t target, Vec3 direction, Vec3 weight, Rng& rng)
    : end_(target | bitsOfDirection(direction)), start_(bitsOfWeight(weight, rng) | (end_ & ~lowBits)) {}

std::uint32_t Link::target() const { return end_ & lowBits; }
void Link::retarget(std::uint32_t target) { end_ = (end_ & ~lowBits) | target; }

Vec3 Link::weight() const { return Vec3(start_ & 127U, (start_ >> 7U) & 127U, (start_ >> 14U) & 63U) / weightSteps; }
glm::vec3 Link::arrival() const { return directionIn(end_); }
glm::vec3 Link::departure() const { return directionIn(start_); }

Link Link::followedBy(Link next, Rng& rng) const {
    next.start_ = bitsOfWeight(weight() * next.weight(), rng) | (start_ & ~lowBits);
    return next;
}

}  // namespace airlight::gi
