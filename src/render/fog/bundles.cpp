#include "render/fog/bundles.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace airlight {
namespace {

constexpr int groupSide = 8;
constexpr double usualTiles = 80 * 45;

/// Blocks of tiles are tried first, since most meet nothing.
constexpr int tilesPerBlock = 6;

Bundle bundleOver(const Viewpoint& eye, Size picture, Vec2 low, Vec2 high) {
    const auto rayAt = [&](double x, double y) {
        const Vec2 share = glm::mix(low, high, Vec2(x, y)) / Vec2(picture.width, picture.height);
        return eye.rayThrough(Vec2(2, -2) * (share - 0.5));
    };
    Bundle bundle = Bundle::round(rayAt(0.5, 0.5), std::array{rayAt(0, 0), rayAt(1, 0), rayAt(0, 1), rayAt(1, 1)});
    // Over half a panorama, the corners are no longer the farthest from the middle.
    if (eye.projection == Projection::Equirect && 2 * (high.x - low.x) > picture.width) bundle.cosine = -1;
    return bundle;
}

}  // namespace

Bundle Bundle::round(const Ray& middle, std::span<const Ray> rim) {
    Bundle bundle{middle};
    for (const Ray& ray : rim) {
        bundle.radius = glm::max(bundle.radius, glm::distance(ray.origin, middle.origin));
        bundle.cosine = glm::min(bundle.cosine, glm::dot(ray.direction, middle.direction));
    }
    return bundle;
}

std::vector<Target> Bundle::meeting(std::span<const Target> targets) const {
    const double sine = std::sqrt(1 - (cosine * cosine));
    std::vector<Target> met;
    std::ranges::copy_if(targets, std::back_inserter(met), [&](const Target& target) {
        const Vec3 offset = target.centre - axis.origin;
        const double along = glm::dot(offset, axis.direction);
        const double reach = target.radius + radius;
        return cosine <= 0 ||
               (along >= -reach && (glm::length(offset - along * axis.direction) * cosine) - (along * sine) <= reach);
    });
    return met;
}

Vec2 Bundle::rangeOf(const Target& target) const {
    const Vec3 offset = target.centre - axis.origin;
    return (radius > 0 ? glm::dot(offset, axis.direction) : glm::length(offset)) + Vec2(-target.radius, target.radius);
}

Tiles::Tiles(Size pixels)
    : picture(pixels),
      side(groupSide *
           static_cast<int>(std::ceil(std::sqrt(1.0 * pixels.width * pixels.height / usualTiles) / groupSide))),
      count((glm::ivec2(pixels.width, pixels.height) + side - 1) / side) {}

std::vector<Tiles::Met> Tiles::meeting(const Viewpoint& eye, std::span<const Target> targets, double margin) const {
    const auto over = [&](glm::ivec2 first, glm::ivec2 end) {
        return bundleOver(eye, picture, Vec2(first * side) - margin, Vec2(end * side) + margin);
    };
    std::vector<Met> met;
    const auto tryBlock = [&](glm::ivec2 first) {
        const glm::ivec2 end = glm::min(first + tilesPerBlock, count);
        const std::vector<Target> near = over(first, end).meeting(targets);
        for (glm::ivec2 tile = first; tile.y < end.y && !near.empty(); ++tile.y) {
            for (tile.x = first.x; tile.x < end.x; ++tile.x) {
                const Bundle bundle = over(tile, tile + 1);
                if (std::vector<Target> found = bundle.meeting(near); !found.empty())
                    met.push_back({tile, bundle, std::move(found)});
            }
        }
    };
    for (int y = 0; y < count.y && !targets.empty(); y += tilesPerBlock) {
        for (int x = 0; x < count.x; x += tilesPerBlock) tryBlock({x, y});
    }
    return met;
}

}  // namespace airlight
