#include "viewport/navigator.h"

#include <cmath>

namespace airlight::editor {

void Navigator::adopt(const Viewpoint& start, double focusDistance) {
    view_ = start;
    if (view_.projection == Projection::Equirect) view_.projection = Projection::Perspective;
    distance_ = focusDistance;
}

Viewpoint Navigator::viewpoint(double aspect, double north) const {
    Viewpoint view = view_;
    view.aspect = aspect;
    view.north = north;
    return view;
}

void Navigator::look(double right, double down) {
    // The heading comes from the right-hand axis, which still has one when the camera looks straight down.
    const double heading = bearingOf(view_.basis[0]).azimuth - 90 + right;
    const double pitch = glm::clamp(bearingOf(view_.forward()).elevation - down, -89.9, 89.9);
    view_.basis = basisLookingAlong(directionOf({heading, pitch}));
}

void Navigator::orbit(double right, double down) {
    const Vec3 pivot = focus();
    look(right, down);
    view_.position = pivot - view_.forward() * distance_;
}

void Navigator::pan(double right, double down) {
    const double height = 2 * view_.halfExtent().y * (view_.projection == Projection::Perspective ? distance_ : 1);
    view_.position += view_.basis * Vec3(-right, down, 0) * height;
}

void Navigator::zoom(double factor) {
    if (view_.projection == Projection::Orthographic) {
        view_.height = glm::clamp(view_.height * factor, 1e-4, 1e7);
        return;
    }
    const Vec3 pivot = focus();
    distance_ = glm::clamp(distance_ * factor, 1e-4, 1e7);
    view_.position = pivot - view_.forward() * distance_;
}

void Navigator::fly(Vec3 travel) {
    view_.position += (view_.basis * Vec3(travel.x, 0, travel.z) + Vec3(0, travel.y, 0)) * distance_;
}

void Navigator::frameOn(const LoadedScene& loaded, const ObjectRef& object, double aspect) {
    const Bounds bounds = loaded.boundsOf(object);
    view_.aspect = aspect;
    view_ = loaded.framed(view_, object);
    // A change of units can shrink a model to within the near plane.
    view_.near = glm::min(view_.near, glm::max(1e-3 * bounds.radius(), 1e-7));
    distance_ = glm::max(glm::distance(view_.position, bounds.centre()), 1e-4);
}

void Navigator::frameOn(Vec3 centre, double radius) {
    view_.height = 2.4 * radius;
    distance_ = 1.2 * radius / std::sin(glm::radians(view_.fov) / 2);
    view_.position = centre - view_.forward() * distance_;
}

}  // namespace airlight::editor
