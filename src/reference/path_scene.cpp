#include "reference/path_scene.h"

#include "assets/framing.h"
#include "assets/weathering.h"
#include "core/color.h"
#include "reference/bsdf.h"
#include "scene/daylight.h"
#include "trace/passage.h"
#include "trace/weathered_point.h"

namespace airlight::reference {
namespace {

/// Embree works in floats, about the middle of the meshes.
constexpr double floatError = 1e-6;

Vec3 originOf(const FlatScene& flatScene) {
    return (flatScene.meshBounds.empty() ? flatScene.bounds : flatScene.meshBounds).centre();
}

double justPast(double distance) { return (distance * (1 + floatError)) + 1e-30; }

FlatScene partOf(FlatScene flatScene, PathScene::Part part) {
    if (part == PathScene::Part::Whole) return flatScene;
    flatScene.instances.clear();
    flatScene.terrain.reset();
    return flatScene;
}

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

PathScene::PathScene(const Scene& source, AssetLibrary& library, Part part)
    : whole_(buildFlatScene(source, library)),
      scene(source),
      flatScene(partOf(whole_, part)),
      eye(resolveCamera(scene, whole_, static_cast<double>(scene.render.size.width) / scene.render.size.height)),
      rays(flatScene, originOf(flatScene)),
      water(part == Part::Sky ? std::nullopt : placeWater(scene)),
      surround(turnedSky(scene), scene.sky.model == SkyModel::Hdri
                                     ? library.panorama(scene.sky.file)
                                     : illuminationOf(scene, whole_, library).standardSky),
      origin_(originOf(flatScene)),
      groundHeight_(part == Part::Sky ? std::nullopt : groundHeight(scene, flatScene.bounds)),
      ground_(groundSurfaceOf(scene, flatScene)) {
    for (const Instance& instance : flatScene.instances) {
        const Vec3 diagonal(instance.transform[0] + instance.transform[1] + instance.transform[2]);
        extents_.push_back(
            glm::min(instance.outlinesTerrain ? infinity : instance.mesh->bounds.radius() * glm::length(diagonal),
                     flatScene.bounds.radius()));
    }
    if (scene.sky.model == SkyModel::Atmosphere) air.emplace(scene.sky, eye.position, altitudeOf(scene));
    clouds = Clouds(placeClouds(scene.clouds, scene.sky, secondsOf(scene.render)), eye.position);
    for (const PlacedFog& fog : part == Part::Sky ? std::vector<PlacedFog>() : placeFogs(scene, library))
        fogs.emplace_back(fog, flatScene.bounds.centre());
    if (water && water->turbidity > 0) {
        const Fog particles{.kind = FogKind::HalfSpace,
                            .extinction = water->turbidity,
                            .albedo = toColor(water->albedo),
                            .anisotropy = waterAnisotropy,
                            .height = water->height};
        waterFog_.emplace_back(PlacedFog(particles), flatScene.bounds.centre());
    }
    const Illumination lights = illuminationOf(scene, whole_, library);
    beams = lights.beams;
    nightSky = lights.nightSky;
    addLamps(lights.lamps, library);
    if (scene.render.indirect) addEmitters();
    if (part != Part::Whole || !scene.ground.enabled || !scene.ground.shadowCatcher) return;
    withoutMeshes = std::make_unique<PathScene>(scene, library, Part::Ground);
    backdrop = std::make_unique<PathScene>(scene, library, Part::Sky);
}

void PathScene::addLamps(const std::vector<Light>& lights, AssetLibrary& library) {
    std::vector<LightTree::Source> sources;
    for (const Light& light : lights) {
        const Lamp& lamp = lamps.emplace_back(light, library);
        sources.push_back(
            {lamp.shape ? lamp.shape->bounds() : Bounds{light.position - light.radius, light.position + light.radius},
             largest(lamp.strength), light.range.value_or(infinity)});
        hasAreaLights = hasAreaLights || lamp.shape;
    }
    lampTree = LightTree(sources);
    for (const Lamp& lamp : hasAreaLights ? lamps : std::span<const Lamp>()) {
        lampFaces_.push_back(
            {.material = {
                 .shading = Shading::Lambert, .baseColor = Color::grey(0), .emission = toColor(lamp.radiance)}});
    }
    for (const Lamp& lamp : lamps) {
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

void PathScene::keepOnlySky() {
    beams.clear();
    ambientLamps.clear();
    lamps.clear();
    emitters.clear();
    firstEmitters_.clear();
    hasAreaLights = glows = false;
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

double PathScene::distanceToWater(const Ray& ray) const {
    const double distance = water ? (water->height - ray.origin.y) / ray.direction.y : infinity;
    return distance >= 0 && distance < 1e7 && (ray.direction.y > 0) == isUnderWater(ray.origin) ? distance : infinity;
}

void PathScene::addWaves(SurfacePoint& point, Vec3 direction, bool showsImage) const {
    const double spread =
        (eye.projection == Projection::Equirect ? pi : 2 * eye.halfExtent().y) / scene.render.size.height;
    const double width =
        spread * (eye.projection == Projection::Orthographic ? 1 : glm::distance(point.position, eye.position));
    const auto [normal, roughness] = water->facetsAt(
        point.position, showsImage ? width / std::sqrt(glm::max(std::abs(direction.y), 1e-4)) : infinity);
    point.normal = point.front ? normal : -normal;
    // The far side of a wave is hidden by its crest.
    if (const double facing = -glm::dot(point.normal, direction), least = std::abs(direction.y) / 2; facing < least)
        point.normal = glm::normalize(point.normal - direction * (least - facing));
    point.roughness = roughness;
}

Meeting PathScene::meetMesh(const Ray& ray, Vec2 stretch, bool fromCamera) const {
    for (RayHit hit = nearest(ray, stretch, fromCamera); hit.instance != nullptr;
         hit = nearest(ray, {justPast(hit.distance), stretch.y}, fromCamera)) {
        SurfacePoint point = surfaceAt(rays, flatScene, ray, hit);
        const bool culled = fromCamera && !hit.instance->outlinesTerrain &&
                            (point.surface->cull() == (point.front ? Cull::Front : Cull::Back) ||
                             point.position.y > scene.camera.section.value_or(infinity));
        if (culled || point.coverage == 0) continue;
        const double extent =
            extents_[hit.instance - flatScene.instances.data()] + (hit.instance->outlinesTerrain ? hit.distance : 0);
        point.error = floatError * (largest(glm::abs(point.position - origin_)) + extent);
        if (hit.instance->outlinesTerrain) projectTextures(point);
        wet(point);
        return {hit, point};
    }
    return {};
}

Meeting PathScene::meetPlanes(const Ray& ray, double near, bool fromCamera) const {
    const double toGround = fromCamera || ground_.material.shadows ? distanceToGround(ray) : infinity;
    const double toWater = distanceToWater(ray) >= near ? distanceToWater(ray) : infinity;
    const double distance = glm::min(toGround, toWater);
    if (distance == infinity) return {};
    const bool onWater = toWater < toGround;
    const Vec3 normal(0, ray.direction.y < 0 ? 1 : -1, 0);
    SurfacePoint point{onWater ? &waterSurface_ : &ground_, ray.origin + distance * ray.direction, normal, normal,
                       normal.y > 0};
    point.position.y = onWater ? water->height : *groundHeight_;
    point.error = floatError * (std::abs(point.position.y - origin_.y) + 1e-3) + 1e-14 * std::abs(point.position.y);
    if (!onWater && !(fromCamera && catchesShadows(point))) {
        projectTextures(point);
        mottle(point, patternOf(scene.ground));
        wet(point);
    }
    return {{.distance = distance}, point};
}

Meeting PathScene::meet(const Ray& ray, double near, bool fromCamera) const {
    Meeting met = meetPlanes(ray, near, fromCamera);
    if (Meeting mesh = meetMesh(ray, {near, met.hit.distance}, fromCamera); mesh.point) met = mesh;
    if (!fromCamera || !hasAreaLights) return met;
    // A lamp that lies right on a ceiling is in front of it.
    lampTree.forEachOn(ray, justPast(met.hit.distance), [&](std::size_t index) {
        const double distance = lamps[index].shape ? lamps[index].shape->distanceAlong(ray) : infinity;
        if (distance == infinity || distance < near || distance > 1.0001 * met.hit.distance) return;
        const Vec3 position = ray.origin + distance * ray.direction;
        const Vec3 normal = lamps[index].shape->normalAt(position);
        met = {{.distance = distance}, SurfacePoint{&lampFaces_[index], position, normal, normal}};
    });
    return met;
}

Vec3 PathScene::throughMedia(const Ray& ray, double far, Sampler& sampler) const {
    Vec3 passing = unabsorbed(ray, far);
    for (const FogTracker& fog : fogsAt(ray.origin)) {
        if (largest(passing) > 0) passing *= fog.transmittance(ray, far, sampler);
    }
    return passing;
}

Transmittance PathScene::transmittance(const Ray& ray, double far, bool shadows, bool findable,
                                       Sampler& sampler) const {
    // The ground stops even a parallel light that casts no shadows.
    if ((shadows || far == infinity) && ground_.material.shadows && distanceToGround(ray) < far) return {};
    const double toWater = distanceToWater(ray);
    Transmittance left{Vec3(1), toWater < far};
    if ((left.unbent && findable && shadows) || (shadows && rays.blocks(ray, far))) return {};
    Absorber absorber;
    for (RayHit hit{0}; shadows && largest(left.share) > 0;) {
        hit = rays.intersect(ray, Solidity::Porous, justPast(hit.distance), far);
        if (hit.instance == nullptr) break;
        const SurfacePoint point = surfaceAt(rays, flatScene, ray, hit);
        const Surface& surface = *point.surface;
        if (surface.bendsLight() && point.coverage > 0) {
            if (findable || shadingOf(surface) != Shading::Pbr) return {};
            left = {left.share * passageAt(point, ray.direction) * absorber.cross(point, hit.distance), true};
        } else {
            left.share *= passingAt(
                point, surface.material.transmission > 0
                           ? Bsdf(point, plainLayersAt(point), shadingOf(surface), -ray.direction).transmitted()
                           : Vec3(0));
        }
    }
    left.share *= absorber.endAt(far) * throughMedia(ray, glm::min(far, toWater), sampler);
    if (toWater >= far) return left;
    const double beyond = justPast(toWater) + 1e-9;
    left.share *=
        (1 - dielectricFresnel(std::abs(ray.direction.y), waterIndex)) *
        throughMedia({ray.origin + beyond * ray.direction, ray.direction}, glm::max(far - beyond, 0.0), sampler);
    return left;
}

}  // namespace airlight::reference
