// The light that comes straight from emissive surfaces. Rays alone would seldom find a small one.
#pragma once

#include "render/gi/cache/traced_scene.h"

namespace airlight::gi {

class Emitters {
public:
    /// There are none unless they `shine`.
    Emitters(const TracedScene& scene, bool shine);

    bool empty() const { return points_.empty(); }

    struct Arrival {
        Vec3 direction{0, 1, 0};
        Vec3 illuminance{0};
    };

    /// One estimate of all their light at a point. With `fromRay`, and as many of each, it adds up to the whole.
    Arrival sample(Vec3 at, Rng& rng) const;

    /// The radiance that a ray brings, less the share that sample() stands for.
    Vec3 fromRay(const Hit& hit) const;

private:
    struct Point {
        Vec3 position, normal, radiance;
        double density;  ///< Per square metre.
    };

    double densityOn(const Instance& instance) const;

    const TracedScene& scene_;
    double power_ = 0;
    std::vector<Point> points_;
};

}  // namespace airlight::gi
