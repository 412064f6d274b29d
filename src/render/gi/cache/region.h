// Where the cache lies, and where it is finest. It moves in long steps, so a moving camera seldom needs a new cache.
#pragma once

#include "render/gi/cache/traced_scene.h"

namespace airlight::gi {

struct Region {
    Vec3 corner{0};  ///< Of a cube.
    double side = 0;
    Vec3 focus{0};
    double focusWidth = 0;

    /// A still is also finer in view and round its lamps. That would cost a moving picture a cache at every turn.
    Vec3 viewAxis{0, 0, -1};
    double viewAngle = pi;  ///< From the axis, in radians.
    std::vector<Vec3> lamps;

    bool operator==(const Region&) const = default;
};

/// Round all that light can meet, and the ground that its emitters shine on.
Bounds litBoundsOf(const FlatScene& flatScene, std::optional<double> groundHeight);

Region regionOf(const FrameParams& params, const RayScene& rays, const Bounds& lit);

}  // namespace airlight::gi
