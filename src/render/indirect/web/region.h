// Where the web lies, and where it is finest. It moves in long steps, so a moving camera seldom needs a new web.
#pragma once

#include "render/indirect/web/space.h"

namespace airlight::web {

struct Region {
    Vec3 corner{0};  ///< Of a cube.
    double side = 0;
    Vec3 focus{0};
    double focusWidth = 0;

    /// A still is also finer in view and round its lamps. That would cost a moving picture a web at every turn.
    Vec3 viewAxis{0, 0, -1};
    double viewAngle = pi;  ///< From the axis, in radians.
    std::vector<Vec3> lamps;

    bool operator==(const Region&) const = default;
};

/// Round all that light can meet, and the ground that its emitters shine on.
Bounds matterOf(const Stage& stage, std::optional<double> groundHeight);

Region regionOf(const Setting& setting, const RayScene& rays, const Bounds& matter);

}  // namespace airlight::web
