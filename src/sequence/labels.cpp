#include "sequence/labels.h"
#include <tbb/parallel_for.h>
#include <utility>
#include "assets/framing.h"
#include "core/failure.h"
#include "trace/passage.h"

namespace airlight {

namespace {

PinholeCamera pinholeOf(const Viewpoint& eye, Size size) {
    const Vec2 pixels(size.width, size.height);
    const Vec2 focal = pixels / (2.0 * eye.halfExtent());
    const Vec2 centre = (pixels * (1.0 + Vec2(-1, 1) * eye.offCentre()) - 1.0) / 2.0;
    glm::dmat4 pose(glm::transpose(glm::dmat3(eye.basis[0], -eye.basis[1], -eye.basis[2])));
    pose[3] = {glm::dmat3(pose) * -eye.position, 1};
    return {{focal.x, 0, 0, 0, focal.y, 0, centre.x, centre.y, 1}, pose};
}

class LabelledView {
public:
    LabelledView(const Scene& now, const Scene& next, const TracedGeometry& geometry, AssetLibrary& library, Size size)
        : eye(resolveCamera(now, *geometry.flatScene, 1.0 * size.width / size.height)),
          scene_(now),
          flat_(*geometry.flatScene),
          rays_(geometry.rays),
          nextFlat_(buildFlatScene(next, library, &flat_)),
          nextEye_(resolveCamera(next, nextFlat_, eye.aspect)),
          size_(size.width, size.height) {
        // Numbers follow the scene's tables, so that they stay when something is hidden.
        std::vector<std::size_t> firstOfModel;
        for (const Model& model : now.models) {
            firstOfModel.push_back(names.size());
            // A hidden model's file may be missing.
            const std::size_t nodes = capture([&] { return library.model(model.file)->nodes.size(); }).value_or(0);
            for (int node = 0; std::cmp_less(node, nodes); ++node)
                names.push_back(nameOf({.node = node, .owner = firstOfModel.size() - 1}, now, library));
        }
        const std::size_t firstShape = names.size();
        for (std::size_t shape = 0; shape < now.shapes.size(); ++shape)
            names.push_back(nameOf({.owner = shape}, now, library));

        std::multimap<std::pair<std::size_t, int>, const Instance*> later;
        for (const Instance& instance : nextFlat_.instances)
            later.emplace(std::pair(instance.owner, instance.outlinesTerrain ? -2 : instance.node), &instance);
        for (const Instance& instance : flat_.instances) {
            ids_.push_back(
                instance.outlinesTerrain
                    ? std::size_t{Terrain}
                    : (instance.node < 0 ? firstShape + instance.owner : firstOfModel[instance.owner] + instance.node));
            const std::pair key(instance.owner, instance.node);
            const auto twin = later.lower_bound(key);
            const bool found = !instance.outlinesTerrain && twin != later.end() && twin->first == key;
            twins_.push_back(found && twin->second->mesh->positions.size() == instance.mesh->positions.size()
                                 ? twin->second
                                 : nullptr);
            if (found) later.erase(twin);
        }
    }

    void label(Picture& picture, int pixel) const {
        const Vec2 screen =
            Vec2(2, -2) *
            ((Vec2(glm::ivec2(pixel % picture.size.width, pixel / picture.size.width)) + 0.5) / size_ - 0.5);
        const Ray ray = eye.rayThrough(screen);
        auto [id, distance] = planeAlong(ray);
        const RayHit hit = meshAlong(ray, distance);
        Vec3 offset =
            distance < infinity ? ray.origin + distance * ray.direction - nextEye_.position : 1e12 * ray.direction;
        if (hit.instance != nullptr) {
            id = ids_[hit.instance - flat_.instances.data()];
            offset = nextPlaceOf(ray, hit) - nextEye_.position;
            if (flat_.surfaces[hit.instance->surface].isBlended() && !picture.depth.empty()) {
                picture.depth[pixel] = static_cast<float>(
                    hit.distance *
                    (eye.projection == Projection::Equirect ? 1 : glm::dot(ray.direction, eye.forward())));
            }
        }
        Vec2 moved = nextEye_.screenOf(offset).value_or(Vec2(NAN)) - screen;
        if (eye.projection == Projection::Equirect) moved.x = std::remainder(moved.x, 2);
        if (eye.projection == Projection::Orthographic && id == Sky) moved = Vec2(0);
        picture.id[pixel] = static_cast<float>(id);
        picture.motion[std::size_t{2} * pixel] = static_cast<float>(moved.x * size_.x / 2);
        picture.motion[(std::size_t{2} * pixel) + 1] = static_cast<float>(-moved.y * size_.y / 2);
    }

    const Viewpoint eye;
    std::vector<std::string> names{"sky", "ground", "water", "terrain"};

private:
    enum FixedId : std::uint8_t { Sky, Ground, Water, Terrain };

    std::pair<std::size_t, double> planeAlong(const Ray& ray) const {
        std::pair<std::size_t, double> nearest(Sky, infinity);
        const auto meet = [&](FixedId id, double y) {
            const double distance = (y - ray.origin.y) / ray.direction.y;
            if (distance > 0 && distance < glm::min(nearest.second, fogReach)) nearest = {id, distance};
        };
        if (const std::optional<double> y = groundHeight(scene_, flat_.bounds); y && ray.direction.y < 0)
            meet(Ground, *y);
        if (scene_.water && !scene_.water->hidden) meet(Water, scene_.water->height);
        return nearest;
    }

    bool shows(const RayHit& hit, const SurfacePoint& point) const {
        if (hit.instance->outlinesTerrain) return true;
        const bool culled = point.surface->cull() == (point.front ? Cull::Front : Cull::Back) ||
                            point.position.y > scene_.camera.section.value_or(infinity);
        return !culled && point.surface->hasSolidParts() && point.coverage >= 0.5;
    }

    RayHit meshAlong(const Ray& ray, double far) const {
        RayHit nearest{far};
        for (const Solidity solidity : {Solidity::Solid, Solidity::Porous, Solidity::CameraOnly}) {
            RayHit hit = rays_.intersect(ray, solidity, eye.nearAlong(ray), nearest.distance);
            while (hit.instance != nullptr && !shows(hit, surfaceAt(rays_, flat_, ray, hit)))
                hit = rays_.intersect(ray, solidity, nextAfter(hit), nearest.distance);
            if (hit.instance != nullptr) nearest = hit;
        }
        return nearest;
    }

    Vec3 nextPlaceOf(const Ray& ray, const RayHit& hit) const {
        Vec3 place = ray.origin + hit.distance * ray.direction;
        const Instance* twin = twins_[hit.instance - flat_.instances.data()];
        const Vec3 weights(1 - hit.place.x - hit.place.y, hit.place);
        for (int i = 0; twin != nullptr && i < 3; ++i) {
            const std::uint32_t vertex = rays_.cornersOf(*hit.instance)[(std::size_t{3} * hit.triangle) + i];
            place += weights[i] * (transformPoint(twin->transform, twin->mesh->positions[vertex]) -
                                   transformPoint(hit.instance->transform, hit.instance->mesh->positions[vertex]));
        }
        return place;
    }

    const Scene& scene_;
    const FlatScene& flat_;
    const RayScene& rays_;
    FlatScene nextFlat_;
    Viewpoint nextEye_;
    Vec2 size_;
    std::vector<std::size_t> ids_;
    std::vector<const Instance*>
        twins_;  ///< Each instance in the next frame, or null if it is gone or has another mesh.
};

}  // namespace

void Labeller::label(Picture& picture, const Scene& now, const Scene& next, AssetLibrary& library) {
    auto flat =
        std::make_shared<FlatScene>(buildFlatScene(now, library, geometry_ ? geometry_->flatScene.get() : nullptr));
    geometry_ = std::make_unique<TracedGeometry>(std::move(flat), 0, geometry_.get());
    const LabelledView view(now, next, *geometry_, library, picture.size);
    picture.id.resize(static_cast<std::size_t>(picture.size.width) * picture.size.height);
    picture.motion.resize(2 * picture.id.size());
    tbb::parallel_for(0, static_cast<int>(picture.id.size()), [&](int pixel) { view.label(picture, pixel); });
    picture.idNames = view.names;
    if (view.eye.projection == Projection::Perspective) picture.camera = pinholeOf(view.eye, picture.size);
}

}  // namespace airlight
