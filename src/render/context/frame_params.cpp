#include "render/context/frame_params.h"

#include <algorithm>
#include <cmath>

namespace airlight {

int FrameParams::bodyCount() const { return static_cast<int>(std::ranges::count_if(beams, isBody)); }

double FrameParams::pixelSpread() const {
    return (viewpoint.projection == Projection::Equirect ? pi * viewpoint.span.y : 2 * viewpoint.halfExtent().y) /
           size.height;
}

double FrameParams::floor() const {
    if (water) return glm::max(water->height, ground ? ground->height : -infinity);
    if (ground) return ground->height;
    return bounds.empty() ? 0 : bounds.low.y;
}

double FrameParams::reach() const {
    const Vec3 eye = viewpoint.position;
    double farthest = glm::max(bounds.empty() ? 1 : bounds.farthestFrom(eye), leastReach);
    const double unbounded = glm::distance(eye, bounds.centre()) + fogReach;
    for (const PlacedFog& fog : fogs) {
        farthest = glm::max(farthest, fog.kind == FogKind::Volume ? fog.bounds().farthestFrom(eye) : unbounded);
    }
    for (const PlacedCloud& cloud : clouds) {
        const double level = cloud.reachFrom(eye.y) + (cloud.extent ? std::hypot(eye.x, eye.z) : 0);
        farthest = std::max({farthest, unbounded, std::hypot(level, eye.y)});
    }
    return ground || water ? glm::max(farthest, unbounded) : farthest;
}

Vec3 FrameParams::anchor() const {
    return bounds.empty() && !lamps.empty() ? lamps.front().position : steadyCentreOf(bounds);
}

}  // namespace airlight
