#include "study/context.h"

#include <tbb/parallel_for.h>

#include "assets/framing.h"
#include "core/color.h"
#include "core/failure.h"
#include "scene/daylight.h"
#include "trace/passage.h"

namespace airlight::study {
namespace {

constexpr int tileSide = 8;

/// Metres. A height that was typed with few digits still lies on the ground.
constexpr double groundTolerance = 0.05;

bool folds(const Sensor& here, const Sensor& next, double pixelWidth) {
    if (here.isSky() || next.isSky()) return here.isSky() != next.isSky();
    const Vec3 step = next.position - here.position;
    const double offPlane =
        glm::min(std::abs(glm::dot(step, Vec3(here.normal))), std::abs(glm::dot(step, Vec3(next.normal))));
    return glm::dot(here.normal, next.normal) < 0.7F || offPlane > 2 * pixelWidth;
}

}  // namespace

Context::Context(const Scene& scene, StudyView view, AssetLibrary& library)
    : scene_(scene),
      view_(view),
      flatScene_(buildFlatScene(scene, library)),
      rays_(flatScene_, (flatScene_.meshBounds.empty() ? flatScene_.bounds : flatScene_.meshBounds).centre()) {
    if (scene.ground.enabled) opaqueGround_ = groundHeight(scene, flatScene_.bounds);
    scene_.ground.enabled = scene.ground.enabled || view == StudyView::Plan;
    ground_ = groundHeight(scene_, flatScene_.bounds);
}

/// Round the meshes and the points, with room for shadows.
Viewpoint Context::planOf(double aspect) const {
    Viewpoint plan{.basis = basisLookingAlong({0, -1, 0}, northOf(scene_)),
                   .projection = Projection::Orthographic,
                   .near = 0,
                   .aspect = aspect,
                   .north = northOf(scene_)};
    const bool ofMeshes = !flatScene_.meshBounds.empty();
    Bounds seen;
    for (const Instance& instance : flatScene_.instances) {
        if (instance.outlinesTerrain != ofMeshes)
            seen.add(instance.mesh->bounds.transformed(glm::dmat4(glm::transpose(plan.basis)) * instance.transform));
    }
    double top = flatScene_.bounds.high.y;
    for (const Point& point : scene_.points) {
        if (point.hidden) continue;
        // It casts no shadow, so its height needs no room.
        const double level = flatScene_.bounds.empty() ? 0 : flatScene_.bounds.high.y;
        seen.add(Vec3(point.position.x, level, point.position.z) * plan.basis);
        top = glm::max(top, point.position.y);
    }
    const Vec3 size = seen.size();
    const Vec2 extent = ofMeshes ? 1.15 * Vec2(size) + 2 * size.z : Vec2(size);
    plan.height = size.x + size.y > 0 ? glm::max(extent.y, extent.x / aspect) : 20;
    plan.position = plan.basis * seen.centre();
    plan.position.y = glm::max(top, ground_.value_or(0)) + 1;
    return plan;
}

/// Embree works in floats.
double Context::clearanceAt(Vec3 point) const {
    const Bounds& near = flatScene_.meshBounds.empty() ? flatScene_.bounds : flatScene_.meshBounds;
    return 1e-5 * (near.empty() ? 1 : near.farthestFrom(point));
}

Sensor Context::seenAlong(const Ray& ray, double near) const {
    const bool descends = ground_ && ray.direction.y < 0 && ray.origin.y > *ground_;
    double distance = descends ? (*ground_ - ray.origin.y) / ray.direction.y : infinity;
    Sensor sensor{.normal = {0, 1, 0}};
    for (const Solidity solidity : {Solidity::Solid, Solidity::Porous}) {
        for (RayHit hit = rays_.intersect(ray, solidity, near, distance); hit.instance != nullptr;
             hit = rays_.intersect(ray, solidity, nextAfter(hit), distance)) {
            const SurfacePoint point = surfaceAt(rays_, flatScene_, ray, hit);
            const bool culled = view_ == StudyView::Camera && !hit.instance->outlinesTerrain &&
                                point.surface->cull() == (point.front ? Cull::Front : Cull::Back);
            if (culled || point.coverage == 0) continue;
            sensor = {.normal = point.faceNormal, .color = colorOf(point)};
            distance = hit.distance;
            break;
        }
    }
    sensor.distance = static_cast<float>(distance);
    if (sensor.isSky()) return sensor;
    sensor.position = ray.origin + distance * ray.direction;
    sensor.position += Vec3(sensor.normal) * (clearanceAt(sensor.position) + (1e-6 * distance));
    return sensor;
}

Sensor Context::sensorAt(const Point& point) const {
    const Vec3 normal = point.normal ? glm::normalize(*point.normal) : Vec3(0);
    return {point.position + (point.normal ? normal : Vec3(0, 1, 0)) * clearanceAt(point.position), normal};
}

bool Context::buries(const Point& point) const {
    return opaqueGround_ && point.position.y < *opaqueGround_ - groundTolerance;
}

void Context::outline(SensorGrid& grid, bool onPlane) const {
    const auto [width, height] = grid.size;
    const Viewpoint& eye = grid.eye;
    const double spread = (eye.projection == Projection::Equirect ? pi : 2 * eye.halfExtent().y) / height;
    const auto parted = [&](const Sensor& here, const Sensor& next) {
        if (!onPlane || here.isSky() || next.isSky())
            return folds(here, next, eye.projection == Projection::Orthographic ? spread : spread * here.distance);
        const Ray across{here.position, glm::normalize(next.position - here.position)};
        const double far = glm::distance(here.position, next.position);
        return rays_.blocks(across, far) || rays_.intersect(across, Solidity::Porous, 0, far).instance != nullptr;
    };
    tbb::parallel_for(0, (grid.size.height - 1) * grid.size.width, [&, across = width](int i) {
        Sensor& here = grid.sensors[i];
        here.outlined =
            parted(here, grid.sensors[i + across]) || ((i + 1) % across != 0 && parted(here, grid.sensors[i + 1]));
    });
}

SensorGrid Context::sensorGrid(Size size, std::optional<double> plane) const {
    const double aspect = static_cast<double>(size.width) / size.height;
    SensorGrid grid{view_ == StudyView::Plan ? planOf(aspect) : resolveCamera(scene_, flatScene_, aspect), size,
                    std::vector<Sensor>(static_cast<std::size_t>(size.width) * size.height)};
    if (plane && view_ == StudyView::Plan) grid.eye.position.y = *plane + 1;
    tbb::parallel_for(0, size.width * size.height, [&](int i) {
        const Ray ray = grid.eye.rayThrough(
            Vec2(2, -2) *
            ((Vec2(glm::ivec2(i % size.width, i / size.width)) + 0.5) / Vec2(size.width, size.height) - 0.5));
        const double toPlane = (plane.value_or(0) - ray.origin.y) / ray.direction.y;
        Sensor& sensor = grid.sensors[i];
        if (!plane) {
            sensor = seenAlong(ray, grid.eye.nearAlong(ray));
        } else if (toPlane >= 0 && toPlane < infinity) {
            sensor = sensorAt({.position = ray.origin + toPlane * ray.direction, .normal = Vec3(0, 1, 0)});
            sensor.distance = static_cast<float>(toPlane);
        } else {
            sensor.distance = std::numeric_limits<float>::infinity();
        }
    });
    outline(grid, plane.has_value());
    return grid;
}

/// A sensor without a normal may lie on a wall that faces any way.
Vec3 Context::startOf(const Sensor& sensor, Vec3 toSun) const {
    return sensor.normal == glm::vec3(0) ? sensor.position + toSun * (10 * clearanceAt(sensor.position))
                                         : sensor.position;
}

void Context::light(std::span<const Sensor* const> sensors, Vec3 toSun, std::span<float> shares) const {
    std::array<Vec3, std::size_t{tileSide} * tileSide> origins;
    std::size_t count = 0;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const bool faces = glm::dot(sensors[i]->normal, glm::vec3(toSun)) >= 0;
        shares[i] = faces ? 1 : 0;
        if (faces) origins.at(count++) = startOf(*sensors[i], toSun);
    }
    std::uint64_t blocked = rays_.blocksParallel(std::span(origins).first(count), toSun);
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        if (shares[i] == 0) continue;
        if ((std::exchange(blocked, blocked >> 1U) & 1U) != 0) {
            shares[i] = 0;
        } else if (rays_.has(Solidity::Porous)) {
            shares[i] = static_cast<float>(
                luminanceOf(passageAlong(rays_, flatScene_, {startOf(*sensors[i], toSun), toSun}, infinity)));
        }
    }
}

void forEachTile(const SensorGrid& grid, const Progress& progress,
                 const std::function<void(std::span<const Sensor* const>)>& visit) {
    const Size size = grid.size;
    for (int top = 0; top < size.height; top += tileSide) {
        report(progress, static_cast<double>(top) / size.height, "study");
        tbb::parallel_for(0, size.width, tileSide, [&](int left) {
            std::vector<const Sensor*> sensors;
            for (int y = top; y < std::min(top + tileSide, size.height); ++y) {
                for (int x = left; x < std::min(left + tileSide, size.width); ++x) {
                    if (const Sensor& sensor = grid.sensors[(static_cast<std::size_t>(y) * size.width) + x];
                        !sensor.isSky())
                        sensors.push_back(&sensor);
                }
            }
            visit(sensors);
        });
    }
}

}  // namespace airlight::study
