#include "reference/path_scene.h"

#include "assets/framing.h"
#include "core/color.h"
#include "reference/bsdf.h"
#include "scene/daylight.h"

namespace airlight::reference {
namespace {

/// Embree works in floats, about the middle of the meshes.
constexpr double floatError = 1e-6;

Vec3 originOf(const FlatScene& flatScene) {
    return (flatScene.meshBounds.empty() ? flatScene.bounds : flatScene.meshBounds).centre();
}

double justPast(double distance) { return (distance * (1 + floatError)) + 1e-30; }

/// Tells the faces of a closed body which way is out. Their areas, as vectors, cancel, and enclose a volume.
void orientIfClosed(std::span<LightTree::Source> faces, std::span<const Vec3> areas, double handedness) {
    Vec3 gap(0);
    double area = 0;
    double volume = 0;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        gap += areas[i];
        area += glm::length(areas[i]);
        volume += glm::dot(areas[i], faces[i].bounds.centre() - faces.front().bounds.centre());
    }
    if (!(glm::length(gap) < 1e-3 * area && handedness * volume > 0)) return;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (faces[i].intensity > 0) faces[i].normal = handedness * glm::normalize(areas[i]);
    }
}

}  // namespace

Vec3 passingAt(const SurfacePoint& point, Vec3 transmitted) {
    return point.surface->blend() == Blend::Additive ? Vec3(1) : glm::mix(Vec3(1), transmitted, point.coverage);
}

PathScene::PathScene(const Scene& source, AssetLibrary& library)
    : scene(source),
      flatScene(buildFlatScene(scene, library)),
      eye(resolveCamera(scene, flatScene, static_cast<double>(scene.render.size.width) / scene.render.size.height)),
      rays(flatScene, originOf(flatScene)),
      surround(turnedSky(scene), scene.sky.model == SkyModel::Hdri ? library.panorama(scene.sky.file) : nullptr),
      origin_(originOf(flatScene)),
      groundHeight_(groundHeight(scene, flatScene.bounds)),
      ground_{.material = scene.ground.material} {
    ground_.material.blend = Blend::Opaque;
    ground_.material.transmission = 0;
    for (const Instance& instance : flatScene.instances) {
        const Vec3 diagonal(instance.transform[0] + instance.transform[1] + instance.transform[2]);
        extents_.push_back(
            glm::min(instance.outlinesTerrain ? infinity : instance.mesh->bounds.radius() * glm::length(diagonal),
                     flatScene.bounds.radius()));
    }
    if (scene.sky.model == SkyModel::Atmosphere) air.emplace(scene.sky, eye.position, altitudeOf(scene));
    for (const PlacedFog& fog : placeFogs(scene, library)) fogs.emplace_back(fog, flatScene.bounds.centre());
    const Illumination lights = illuminationOf(scene, flatScene, library);
    beams = lights.beams;
    nightSky = lights.nightSky;
    addLamps(lights.lamps, library);
    if (scene.render.indirect) addEmitters();
}

void PathScene::addLamps(const std::vector<Light>& lights, AssetLibrary& library) {
    std::vector<LightTree::Source> sources;
    for (const Light& light : lights) {
        const PunctualLight& lamp = lamps.emplace_back(light, library);
        sources.push_back({{light.position - light.radius, light.position + light.radius},
                           largest(lamp.strength),
                           light.range.value_or(infinity)});
    }
    lampTree = LightTree(sources);
    for (const PunctualLight& lamp : lamps) {
        if (lamp.light.ambient != Color::grey(0)) ambientLamps.push_back(&lamp);
    }
}

void PathScene::addEmitters() {
    std::vector<LightTree::Source> sources;
    for (const Instance& instance : flatScene.instances) {
        const Surface& surface = flatScene.surfaces[instance.surface];
        const double luminance = largest(toVector(surface.material.emission));
        if (luminance == 0 || instance.outlinesTerrain || !surface.castsShadows() || surface.material.wireframe)
            continue;
        firstEmitters_[&instance] = emitters.size();
        std::vector<Vec3> areas;
        for (std::uint32_t triangle = 0; triangle < instance.mesh->triangleCount(); ++triangle) {
            const glm::dmat3 corners = cornersOf(rays, instance, triangle);
            areas.push_back(glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0);
            emitters.push_back({&instance, triangle, glm::length(areas.back())});
            LightTree::Source& source = sources.emplace_back(Bounds{}, luminance * emitters.back().area);
            for (int i = 0; i < 3; ++i) source.bounds.add(corners[i]);
        }
        if (solidityOf(surface) == Solidity::Solid) {
            orientIfClosed(std::span(sources).last(areas.size()), areas,
                           glm::sign(glm::determinant(instance.transform)));
        }
    }
    emitterTree = LightTree(sources);
}

const Emitter* PathScene::emitterAt(const RayHit& hit) const {
    const auto first = firstEmitters_.find(hit.instance);
    return first == firstEmitters_.end() ? nullptr : &emitters[first->second + hit.triangle];
}

/// Like a culled face, the ground is unseen from below.
double PathScene::distanceToGround(const Ray& ray) const {
    if (!groundHeight_ || ray.direction.y >= 0 || ray.origin.y <= *groundHeight_) return infinity;
    const double distance = (*groundHeight_ - ray.origin.y) / ray.direction.y;
    const Vec3 offset = ray.origin + distance * ray.direction - flatScene.bounds.centre();
    return glm::length(Vec2(offset.x, offset.z)) < glm::max(fogReach, 2 * flatScene.bounds.radius()) ? distance
                                                                                                     : infinity;
}

RayHit PathScene::nearest(const Ray& ray, Vec2 stretch, bool fromCamera) const {
    RayHit found;
    for (const Solidity solidity : {Solidity::Solid, Solidity::Porous, Solidity::CameraOnly}) {
        if (solidity == Solidity::CameraOnly && !fromCamera) break;
        // A pane that lies right on a wall is in front of it.
        const RayHit hit = rays.intersect(ray, solidity, stretch.x, justPast(glm::min(stretch.y, found.distance)));
        if (hit.instance != nullptr) found = hit;
    }
    return found;
}

Meeting PathScene::meet(const Ray& ray, double near, bool fromCamera) const {
    const double toGround = fromCamera || ground_.material.shadows ? distanceToGround(ray) : infinity;
    for (RayHit hit = nearest(ray, {near, toGround}, fromCamera); hit.instance != nullptr;
         hit = nearest(ray, {justPast(hit.distance), toGround}, fromCamera)) {
        SurfacePoint point = surfaceAt(rays, flatScene, ray, hit);
        const bool culled = fromCamera && !hit.instance->outlinesTerrain &&
                            point.surface->cull() == (point.front ? Cull::Front : Cull::Back);
        if (culled || point.coverage == 0) continue;
        const double extent =
            extents_[hit.instance - flatScene.instances.data()] + (hit.instance->outlinesTerrain ? hit.distance : 0);
        point.error = floatError * (largest(glm::abs(point.position - origin_)) + extent);
        return {hit, point};
    }
    if (toGround == infinity) return {};
    SurfacePoint point{&ground_, ray.origin + toGround * ray.direction, {0, 1, 0}, {0, 1, 0}};
    point.position.y = *groundHeight_;
    point.error = floatError * (std::abs(*groundHeight_ - origin_.y) + 1e-3);
    return {{.distance = toGround}, point};
}

Vec3 PathScene::transmittance(const Ray& ray, double far, bool shadows, Sampler& sampler) const {
    // The ground stops even a parallel light that casts no shadows.
    if ((shadows || far == infinity) && ground_.material.shadows && distanceToGround(ray) < far) return Vec3(0);
    if (shadows && rays.blocks(ray, far)) return Vec3(0);
    Vec3 passing(1);
    for (RayHit hit{0}; shadows && largest(passing) > 0;) {
        hit = rays.intersect(ray, Solidity::Porous, justPast(hit.distance), far);
        if (hit.instance == nullptr) break;
        const SurfacePoint point = surfaceAt(rays, flatScene, ray, hit);
        passing *= passingAt(point, point.surface->material.transmission > 0
                                        ? Bsdf(point, shadingOf(*point.surface), -ray.direction).transmitted()
                                        : Vec3(0));
    }
    for (const FogTracker& fog : fogs) {
        if (largest(passing) > 0) passing *= fog.transmittance(ray, far, sampler);
    }
    return passing;
}

}  // namespace airlight::reference
