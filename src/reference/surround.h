// The light from all round a scene that has no air: even, or from a panorama.
#pragma once

#include <airlight/scene.h>

#include <memory>

#include "optics/panorama.h"

namespace airlight::reference {

class Surround {
public:
    Surround(const Sky& sky, std::shared_ptr<const Panorama> panorama);

    Vec3 toward(Vec3 direction) const;

    /// Only a panorama is worth aiming at.
    bool isSampled() const { return !sums_.empty(); }
    Vec3 sample(Vec2 u) const;
    double densityToward(Vec3 direction) const;

private:
    Vec2 uvOf(Vec3 direction) const;
    Vec3 texel(int x, int y) const;

    Vec3 gain_{0};
    double turn_;
    std::shared_ptr<const Panorama> panorama_;
    Size cells_;
    std::vector<double> sums_;  ///< Running, of each cell's share of the light.
};

}  // namespace airlight::reference
