#include "assets/framing.h"

#include <algorithm>

#include "core/failure.h"
#include "core/text.h"

namespace airlight {
namespace {

constexpr double margin = 1.12;
constexpr double eyeHeight = 1.7;

const ModelCamera* chooseCamera(const Camera& camera, const Stage& stage) {
    if (camera.name.empty()) {
        return stage.cameras.empty() || camera.position || camera.lookAt ? nullptr : stage.cameras.data();
    }
    const auto named = std::ranges::find(stage.cameras, camera.name, &ModelCamera::name);
    if (named != stage.cameras.end()) return &*named;
    std::vector<std::string_view> names;
    for (const ModelCamera& known : stage.cameras) {
        if (!known.name.empty()) names.emplace_back(known.name);
    }
    throw Failure({.message = fmt::format("no model has a camera named \"{}\"", camera.name),
                   .remedy = suggest(camera.name, names),
                   .key = "camera.name"});
}

Viewpoint viewpointOf(const ModelCamera& camera) {
    const Vec3 back = glm::normalize(Vec3(camera.transform[2]));
    const Vec3 right = glm::normalize(glm::cross(Vec3(camera.transform[1]), back));
    Viewpoint view{.position = camera.transform[3],
                   .basis = {right, glm::cross(back, right), back},
                   .projection = camera.projection,
                   .near = camera.near};
    if (camera.fov > 0) view.fov = camera.fov;
    return view;
}

double fittingHeight(const Viewpoint& view, const Bounds& bounds) {
    double half = 0;
    for (unsigned corner = 0; corner < 8 && !bounds.empty(); ++corner) {
        const Vec3 seen = glm::abs((bounds.corner(corner) - view.position) * view.basis);
        half = std::max({half, seen.x / view.aspect, seen.y});
    }
    return half > 0 ? 2 * half * margin : Viewpoint().height;
}

/// From in front and to the right. A flat site is seen from higher up; a tall thing keeps the horizon in view.
void standBack(Viewpoint& view, const Bounds& bounds, std::optional<Vec3> target) {
    if (bounds.radius() == 0) {
        view.basis = basisLookingAlong(directionOf({255, 12}));
        view.position = target ? *target + 10.0 * view.basis[2] : Vec3(0, eyeHeight, 0);
        return;
    }
    const double tallness = bounds.size().y / (2 * bounds.radius());
    view.basis = basisLookingAlong(-directionOf({148, glm::mix(30.0, 11.0, glm::smoothstep(0.0, 0.3, tallness))}));
    frame(view, bounds, target.value_or(bounds.centre()));
}

void aim(Viewpoint& view, Vec3 target) {
    if (glm::distance(target, view.position) > 1e-12) view.basis = basisLookingAlong(target - view.position);
}

}  // namespace

void frame(Viewpoint& view, const Bounds& bounds, Vec3 target) {
    view.position = target;
    view.height = fittingHeight(view, bounds);
    double distance = 2 * bounds.farthestFrom(target);
    if (view.projection == Projection::Perspective) {
        distance = 0;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const Vec3 seen = (bounds.corner(corner) - target) * view.basis;
            const glm::dvec2 needed = glm::abs(glm::dvec2(seen)) * margin / view.halfExtent();
            distance = std::max(distance, seen.z + std::max(needed.x, needed.y));
        }
    }
    view.position = target + distance * view.basis[2];
}

Viewpoint resolveCamera(const Scene& scene, const Stage& stage, double aspect) {
    const Camera& camera = scene.camera;
    const ModelCamera* start = chooseCamera(camera, stage);
    Viewpoint view = start != nullptr ? viewpointOf(*start) : Viewpoint{.near = 0};
    view.aspect = aspect;
    view.projection = camera.projection.value_or(view.projection);
    view.fov = camera.fov.value_or(view.fov);
    if (camera.position) {
        view.position = *camera.position;
        if (start == nullptr && !stage.bounds.empty()) aim(view, stage.bounds.centre());
    } else if (start == nullptr) {
        standBack(view, stage.bounds, camera.lookAt);
        if (stage.bounds.empty() && !camera.lookAt) view.position.y += groundHeight(scene, stage.bounds).value_or(0);
    }
    if (camera.lookAt) aim(view, *camera.lookAt);
    view.basis *= rotationFromDegrees({0, 0, -camera.roll});
    if (view.projection == Projection::Equirect) view.basis = glm::dmat3(1);

    const bool hasHeight = start != nullptr && start->height > 0;
    view.height = camera.height.value_or(hasHeight ? start->height : fittingHeight(view, stage.bounds));
    view.near = camera.near.value_or(view.near);
    if (view.near <= 0 && view.projection != Projection::Orthographic) {
        view.near = glm::clamp(1e-3 * stage.bounds.radius(), 1e-7, 0.01);
    }
    return view;
}

}  // namespace airlight
