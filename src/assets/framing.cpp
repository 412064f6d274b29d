#include "assets/framing.h"

#include <algorithm>

#include "core/failure.h"
#include "core/text.h"
#include "scene/daylight.h"

namespace airlight {
namespace {

constexpr double margin = 1.18;
constexpr double eyeHeight = 1.7;

const ModelCamera* chooseCamera(const Camera& camera, const FlatScene& flatScene) {
    if (camera.name.empty()) {
        return flatScene.cameras.empty() || camera.position || camera.lookAt ? nullptr : flatScene.cameras.data();
    }
    const auto named = std::ranges::find(flatScene.cameras, camera.name, &ModelCamera::name);
    if (named != flatScene.cameras.end()) return &*named;
    std::vector<std::string_view> names;
    for (const ModelCamera& known : flatScene.cameras) {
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

/// Visits every vertex in the view's axes, or each instance's box where the vertices would be too many.
template <class Visit>
void forEachSeenPoint(const Viewpoint& view, std::span<const Instance> instances, const Visit& visit) {
    constexpr std::size_t mostVertices = 1'000'000;
    std::size_t vertices = 0;
    for (const Instance& instance : instances) vertices += instance.mesh->positions.size();
    for (const Instance& instance : instances) {
        const auto see = [&](Vec3 point) {
            visit((transformPoint(instance.transform, point) - view.position) * view.basis);
        };
        if (vertices <= mostVertices) {
            std::ranges::for_each(instance.mesh->positions, see);
        } else {
            for (unsigned corner = 0; corner < 8; ++corner) see(instance.mesh->bounds.corner(corner));
        }
    }
}

double fittingHeight(const Viewpoint& view, std::span<const Instance> instances) {
    double half = 0;
    forEachSeenPoint(view, instances,
                     [&](Vec3 seen) { half = std::max({half, std::abs(seen.x) / view.aspect, std::abs(seen.y)}); });
    return half > 0 ? 2 * half * margin : Viewpoint().height;
}

std::span<const Instance> subjectsOf(const FlatScene& flatScene) {
    return flatScene.instances.empty() ? flatScene.loneVolumes : flatScene.instances;
}

/// Land is seen from over its own south-west, toward the horizon, so that its cut edges stay out of sight.
void overlook(Viewpoint& view, const PlacedTerrain& terrain) {
    const Vec3 size = terrain.bounds.size();
    const double width = glm::min(size.x, size.z);
    view.position = terrain.axes * (size * Vec3(-0.26, 0, 0.42));
    view.position.y = terrain.bounds.high.y + glm::max(width / 40, 0.1 * size.y);
    view.basis = terrain.axes * basisLookingAlong(directionOf({32, -view.fov / 4}));
}

/// From in front and to the left. A flat site is seen from higher up; a tall thing keeps the horizon in view.
void standBack(Viewpoint& view, const FlatScene& flatScene, std::optional<Vec3> target) {
    Bounds bounds = flatScene.bounds;
    for (const Instance& volume : flatScene.loneVolumes) bounds.add(boundsOf(volume));
    if (bounds.radius() == 0) {
        view.basis = basisLookingAlong(directionOf({100, 12}));
        view.position = target ? *target + 10.0 * view.basis[2] : Vec3(0, eyeHeight, 0);
        return;
    }
    if (flatScene.terrain && flatScene.meshBounds.radius() < bounds.radius() / 20 && !target &&
        view.projection == Projection::Perspective)
        return overlook(view, *flatScene.terrain);
    const double tallness = bounds.size().y / (2 * bounds.radius());
    view.basis = basisLookingAlong(-directionOf({212, glm::mix(30.0, 11.0, glm::smoothstep(0.0, 0.3, tallness))}));
    frame(view, subjectsOf(flatScene), target.value_or(bounds.centre()));
}

void aim(Viewpoint& view, Vec3 target) {
    if (glm::distance(target, view.position) > 1e-12)
        view.basis = basisLookingAlong(target - view.position, view.north);
}

/// What was in the middle of the picture stays there.
void level(Viewpoint& view) {
    const auto [heading, pitch] = bearingOf(view.forward());
    if (std::abs(pitch) > 85) {
        throw Failure({.message = "no shift keeps verticals upright for a camera that looks straight up or down",
                       .key = "camera.shift"});
    }
    view.basis = basisLookingAlong(directionOf({heading, 0}));
    view.shift = std::tan(glm::radians(pitch)) / (2 * view.halfExtent().y);
}

void openAperture(Viewpoint& view, const Camera& camera, const Bounds& bounds) {
    if (!camera.fStop || view.projection != Projection::Perspective) return;
    view.aperture = view.focalLength() / *camera.fStop;
    const double ahead = glm::dot(camera.lookAt.value_or(bounds.centre()) - view.position, view.forward());
    view.focus = camera.focus.value_or(ahead > 0 ? ahead : view.focus);
}

}  // namespace

void frame(Viewpoint& view, std::span<const Instance> instances, Vec3 target) {
    view.position = target;
    const bool perspective = view.projection == Projection::Perspective;
    if (view.projection == Projection::Orthographic) view.height = fittingHeight(view, instances);
    const glm::dvec2 half = view.halfExtent();
    double distance = 0;
    forEachSeenPoint(view, instances, [&](Vec3 seen) {
        const glm::dvec2 needed = glm::abs(glm::dvec2(seen)) * margin / half;
        distance = std::max(distance, perspective ? std::max(seen.z + std::max(needed.x, needed.y), 2 * seen.z)
                                                  : 2 * glm::length(seen));
    });
    view.position = target + distance * view.basis[2];
}

bool framesItself(const Camera& camera, const FlatScene& flatScene) {
    return chooseCamera(camera, flatScene) == nullptr;
}

Viewpoint resolveCamera(const Scene& scene, const FlatScene& flatScene, double aspect) {
    const Camera& camera = scene.camera;
    const ModelCamera* start = chooseCamera(camera, flatScene);
    Viewpoint view = start != nullptr ? viewpointOf(*start) : Viewpoint{.near = 0};
    view.aspect = aspect;
    view.north = northOf(scene);
    view.projection = camera.projection.value_or(view.projection);
    view.fov = camera.fov.value_or(view.fov);
    if (camera.focalLength) view.fov = glm::degrees(2 * std::atan(18 / (*camera.focalLength * aspect)));
    if (camera.position) {
        view.position = *camera.position;
        if (start == nullptr && !flatScene.bounds.empty()) aim(view, flatScene.bounds.centre());
    } else if (start == nullptr) {
        standBack(view, flatScene, camera.lookAt);
        if (subjectsOf(flatScene).empty() && !camera.lookAt)
            view.position.y += groundHeight(scene, flatScene.bounds).value_or(0);
    }
    if (camera.lookAt) aim(view, *camera.lookAt);
    if (view.projection != Projection::Equirect) view.shift = camera.shift.value_or(0);
    if (!camera.shift && view.projection == Projection::Perspective) level(view);
    view.basis *= rotationFromDegrees({0, 0, -camera.roll});
    if (view.projection == Projection::Equirect) view.basis = rotationFromDegrees({0, -view.north, 0});

    if (camera.height) {
        view.height = *camera.height;
    } else if (view.projection == Projection::Orthographic) {
        // A model's perspective camera keeps the size at which it saw the middle of the scene.
        const double sameScale =
            2 * std::tan(glm::radians(view.fov) / 2) * glm::distance(view.position, flatScene.bounds.centre());
        view.height = start != nullptr && start->height > 0 ? start->height : sameScale;
        if (start == nullptr || view.height == 0) view.height = fittingHeight(view, subjectsOf(flatScene));
    }
    openAperture(view, camera, flatScene.bounds);
    view.near = camera.near.value_or(view.near);
    if (view.near <= 0 && view.projection != Projection::Orthographic) {
        view.near = glm::clamp(1e-3 * flatScene.bounds.radius(), 1e-7, 0.01);
    }
    return view;
}

}  // namespace airlight
