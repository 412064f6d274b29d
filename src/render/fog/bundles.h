// Bundles of rays, and the spheres that they can meet.
#pragma once

#include <span>
#include <vector>

#include "optics/viewpoint.h"

namespace airlight {

struct Target {
    int index;
    Vec3 centre;
    double radius;  ///< Infinite for one that every ray meets.
};

/// Rays that leave a disc, within an angle of its axis.
struct Bundle {
    /// The narrowest round `middle` that holds all of `rim`.
    static Bundle round(const Ray& middle, std::span<const Ray> rim);

    std::vector<Target> meeting(std::span<const Target> targets) const;

    /// How far along any of its rays the target can lie.
    Vec2 rangeOf(const Target& target) const;

    Ray axis;
    double radius = 0;
    double cosine = 1;
};

/// Square tiles of a picture.
struct Tiles {
    explicit Tiles(Size pixels);

    struct Met {
        glm::ivec2 tile;
        Bundle bundle;
        std::vector<Target> targets;
    };

    /// The tiles whose rays, with `margin` pixels round them, meet any target.
    std::vector<Met> meeting(const Viewpoint& eye, std::span<const Target> targets, double margin) const;

    Size picture;
    int side;  ///< A multiple of a compute group's.
    glm::ivec2 count;
};

}  // namespace airlight
