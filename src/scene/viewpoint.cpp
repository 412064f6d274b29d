#include "scene/viewpoint.h"

#include <cmath>

namespace airlight {

glm::dvec2 Viewpoint::halfExtent() const {
    return glm::dvec2(aspect, 1) *
           (projection == Projection::Orthographic ? height / 2 : std::tan(glm::radians(fov) / 2));
}

Ray Viewpoint::rayThrough(glm::dvec2 screen) const {
    if (projection == Projection::Equirect) return {position, directionOf({180 * screen.x, 90 * screen.y})};
    const Vec3 offset = basis * Vec3(screen * halfExtent(), 0);
    if (projection == Projection::Orthographic) return {position + offset, forward()};
    return {position, glm::normalize(forward() + offset)};
}

Camera cameraOf(const Viewpoint& view, double focusDistance) {
    Camera camera{.position = view.position, .lookAt = view.position + view.forward() * focusDistance};
    if (view.projection != Projection::Perspective) camera.projection = view.projection;
    if (view.projection == Projection::Perspective) camera.fov = view.fov;
    if (view.projection == Projection::Orthographic) camera.height = view.height;
    const Vec3 up = view.basis[1] * basisLookingAlong(view.forward());
    camera.roll = (std::round(glm::degrees(std::atan2(up.x, up.y)) * 1e4) / 1e4) + 0.0;
    return camera;
}

}  // namespace airlight
