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

void Navigator::land(const LoadedScene& loaded) {
    const Bounds bounds = loaded.bounds();
    if (view_.forward().y > -0.7 || bounds.empty()) return;
    constexpr double headroom = 1.9;
    // A little toward the middle, as the focus often lies on a wall.
    Vec3 from = glm::mix(glm::clamp(focus(), bounds.low, bounds.high), bounds.centre(), 0.2);
    view_.position = from + Vec3(0, bounds.high.y + 1 - from.y, 0);
    from = view_.position;
    for (int surface = 0; surface < 64; ++surface) {
        const auto hit = loaded.pick({from, {0, -1, 0}}, loaded.groundHeight());
        if (!hit) break;
        if (hit->distance > headroom) view_.position = hit->point + Vec3(0, 1, 0);
        from = hit->point - Vec3(0, 1e-3, 0);
    }
    view_.basis = basisLookingAlong(glm::cross(Vec3(0, 1, 0), view_.basis[0]));
    distance_ = 3;
}

void Navigator::walk(const LoadedScene& loaded, Vec2 travel) {
    constexpr double eyeHeight = 1.65, highestStep = 0.45, clearance = 0.3;
    const Vec3 up(0, 1, 0);
    const Vec3 right = glm::normalize(view_.basis[0] * Vec3(1, 0, 1));
    const Vec3 stride = right * travel.x + glm::cross(right, up) * travel.y;
    const auto blocks = [&](Vec3 way) {
        return std::ranges::any_of(std::array{0.0, eyeHeight - highestStep}, [&](double drop) {
            const auto hit = loaded.pick({view_.position - drop * up, glm::normalize(way)}, std::nullopt);
            return hit && hit->distance < glm::length(way) + clearance;
        });
    };
    // Along a wall, what is left of the stride still counts.
    for (const Vec3 way : {stride, stride * Vec3(1, 0, 0), stride * Vec3(0, 0, 1)}) {
        if (glm::length(way) < 1e-6 || blocks(way)) continue;
        view_.position += way;
        break;
    }
    if (const auto floor = loaded.pick({view_.position, -up}, loaded.groundHeight()))
        view_.position.y = floor->point.y + eyeHeight;
    view_.projection = Projection::Perspective;
    view_.near = glm::min(view_.near, 0.1);
}

void Navigator::lookAlong(Vec3 direction, const Bounds& scene) {
    const Vec3 pivot = focus();
    view_.basis = basisLookingAlong(direction);
    view_.shift = 0;
    view_.position = pivot - direction * distance_;
    if (view_.projection == Projection::Orthographic) togglePerspective(scene);
    togglePerspective(scene);
}

void Navigator::togglePerspective(const Bounds& scene) {
    const Vec3 pivot = focus();
    const double spread = 2 * std::tan(glm::radians(view_.fov) / 2);
    if (view_.projection == Projection::Orthographic) {
        view_.projection = Projection::Perspective;
        distance_ = view_.height / spread;
    } else {
        view_.projection = Projection::Orthographic;
        view_.height = distance_ * spread;
        distance_ = glm::max(distance_, scene.empty() ? 0 : 1.05 * scene.farthestFrom(pivot));
    }
    view_.position = pivot - view_.forward() * distance_;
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
