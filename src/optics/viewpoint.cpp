#include "optics/viewpoint.h"

#include <cmath>
#include <tuple>

namespace airlight {

glm::dvec2 Viewpoint::halfExtent() const {
    return glm::dvec2(aspect, 1) *
           (projection == Projection::Orthographic ? height / 2 : std::tan(glm::radians(fov) / 2));
}

Viewpoint Viewpoint::cropped(Vec2 centre, Vec2 half) const {
    Viewpoint part = *this;
    part.fov = glm::degrees(2 * std::atan(half.y * std::tan(glm::radians(fov) / 2)));
    part.height *= half.y;
    part.aspect *= half.x / half.y;
    part.span *= half;
    part.sideShift = (offCentre().x + centre.x) / (2 * half.x);
    part.shift = (offCentre().y + centre.y) / (2 * half.y);
    return part;
}

Viewpoint Viewpoint::throughLens(Vec2 place) const {
    const Vec2 offset = place * (aperture / 2);
    Viewpoint seen = *this;
    seen.position += basis * Vec3(offset, 0);
    seen.sideShift -= offset.x / (2 * focus * halfExtent().x);
    seen.shift -= offset.y / (2 * focus * halfExtent().y);
    return seen;
}

Ray Viewpoint::rayThrough(glm::dvec2 screen) const {
    if (projection == Projection::Equirect) {
        const Vec2 angles = (screen + offCentre()) * span * Vec2(180, 90);
        return {position, basis * directionOf({angles.x, angles.y})};
    }
    const Vec3 offset = basis * Vec3((screen + offCentre()) * halfExtent(), 0);
    if (projection == Projection::Orthographic) return {position + offset, forward()};
    return {position, glm::normalize(forward() + offset)};
}

std::optional<Vec2> Viewpoint::screenOf(Vec3 offset) const {
    const Vec3 seen = offset * basis;
    if (projection == Projection::Equirect) {
        const Bearing bearing = bearingOf(seen);
        return Vec2(std::remainder(bearing.azimuth, 360) / 180, bearing.elevation / 90) / span - offCentre();
    }
    if (seen.z > -1e-9) return std::nullopt;
    return Vec2(seen) / halfExtent() / (projection == Projection::Perspective ? -seen.z : 1) - offCentre();
}

Vec3 steadyCentreOf(const Bounds& bounds) {
    if (bounds.radius() == 0) return bounds.centre();
    const double step = std::exp2(std::floor(std::log2(bounds.radius())) - 1);
    return glm::round(bounds.centre() / step) * step;
}

Camera cameraOf(const Viewpoint& view, double focusDistance) {
    Camera camera{.position = view.position, .lookAt = view.position + view.forward() * focusDistance};
    if (view.projection != Projection::Perspective) camera.projection = view.projection;
    if (view.projection == Projection::Perspective) camera.fov = view.fov;
    if (view.projection == Projection::Orthographic) camera.height = view.height;
    const Vec3 up = view.basis[1] * basisLookingAlong(view.forward(), view.north);
    camera.roll = (std::round(glm::degrees(std::atan2(up.x, up.y)) * 1e4) / 1e4) + 0.0;
    camera.shift = view.shift;
    if (view.aperture > 0)
        std::tie(camera.fStop, camera.focus) = std::pair(view.focalLength() / view.aperture, view.focus);
    return camera;
}

}  // namespace airlight
