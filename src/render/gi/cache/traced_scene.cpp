#include "render/gi/cache/traced_scene.h"

#include "assets/weathering.h"
#include "core/color.h"
#include "trace/passage.h"

namespace airlight::gi {
namespace {

Vec3 albedoOf(const SurfacePoint& point, Shading shading) {
    const Material& material = point.surface->material;
    if (shading == Shading::Unlit) return Vec3(0);
    if (shading != Shading::Pbr) return glm::mix(colorOf(point), Vec3(1), toVector(material.reflect));
    const double coat = meanReflectance * point.surface->specularWeight * (1 - (material.metallic * point.metallic));
    const double roughness = material.roughness * point.roughness;
    return glm::mix(colorOf(point) * ((1 - glassShareOf(point)) * (1 - material.translucency) * wetDarkening(material)),
                    Vec3(1), coat * (1.7 - roughness));
}

/// The lobe is about as wide as GGX's, but never so narrow that few rays would find it. A mirror has none, as
/// its caustic is a sharp patch.
glm::vec4 glossOf(const SurfacePoint& point) {
    const Material& material = point.surface->material;
    const double alpha = std::pow(material.roughness * point.roughness, 2);
    const Vec3 reflectance =
        glm::mix(Vec3(0.04 * point.surface->specularWeight), colorOf(point), material.metallic * point.metallic);
    return {reflectance, alpha < 0.01 ? -1 : glm::min(std::exp(-1.7 * alpha) * (1 - alpha * alpha), 0.8)};
}

double distanceTo(const std::optional<GroundPlane>& ground, const Ray& ray) {
    const bool descends = ground && ray.direction.y < 0 && ray.origin.y > ground->height;
    return descends ? (ground->height - ray.origin.y) / ray.direction.y : infinity;
}

bool isDrawnOpaque(const SurfacePoint& point) {
    return point.coverage > 0 && !point.surface->isBlended() &&
           point.surface->cull() != (point.front ? Cull::Front : Cull::Back);
}

Hit hitAt(const Ray& ray, const RayHit& met) {
    const Vec3 normal = glm::normalize(met.faceNormal);
    return {.ray = ray, .intersection = met, .normal = glm::faceforward(normal, ray.direction, normal), .open = false};
}

}  // namespace

Hit TracedScene::wallOn(const Ray& ray, double far) const {
    const double toGround = distanceTo(ground, ray);
    const RayHit met = rays.intersect(ray, Solidity::Solid, 0, glm::min(far, toGround));
    if (met.instance != nullptr) return hitAt(ray, met);
    return toGround < far ? Hit{ray, {toGround}, {0, 1, 0}} : Hit{ray};
}

Hit TracedScene::seenAlong(const Ray& ray, double near) const {
    Hit seen{ray, {distanceTo(ground, ray)}, {0, 1, 0}};
    for (const Solidity solidity : {Solidity::Solid, Solidity::Porous, Solidity::CameraOnly}) {
        RayHit met = rays.intersect(ray, solidity, near, seen.intersection.distance);
        while (met.instance != nullptr && !isDrawnOpaque(surfaceAt(rays, flatScene, ray, met)))
            met = rays.intersect(ray, solidity, nextAfter(met), seen.intersection.distance);
        if (met.instance != nullptr) seen = hitAt(ray, met);
    }
    return seen;
}

Hit TracedScene::follow(const Ray& ray, double share, Rng& rng) const {
    Hit hit = wallOn(ray, infinity);
    const FogFlights::Flight flight = fogs.fly(ray, hit.intersection.distance, share);
    if (flight.fog != nullptr)
        hit = {ray, {flight.distance}, Vec3(0), flight.fog, flight.extinction, Vec3(1), hit.open};
    Vec3 tint(1);
    for (RayHit pane{0};;) {
        pane = rays.intersect(ray, Solidity::Porous, nextAfter(pane), hit.intersection.distance);
        if (pane.instance == nullptr) break;
        const Vec3 through = passageAt(surfaceAt(rays, flatScene, ray, pane), ray.direction);
        if (rng.uniform() >= largest(through)) {
            hit = hitAt(ray, pane);
            break;
        }
        tint *= through / largest(through);
    }
    hit.tint = tint;
    return hit;
}

Vec3 TracedScene::passing(const Ray& ray, double far) const {
    return rays.blocks(ray, far) ? Vec3(0) : passageAlong(rays, flatScene, ray, far);
}

bool TracedScene::buries(Vec3 point) const {
    if (ground && point.y <= ground->height) return true;
    constexpr int count = 8;
    const DirectionSampler directions(count, Rng(0));
    int behind = 0;
    int before = 0;
    for (int i = 0; i < count && before < 2; ++i) {
        const Hit hit = wallOn({point, directions[i]}, infinity);
        // Terrain has no bottom, and a solid may stand in the ground, so those rays say nothing.
        if (hit.intersection.instance == nullptr) {
            before += directions[i].y > 0 ? 2 : 0;
            continue;
        }
        const SurfacePoint met = surfaceAt(rays, flatScene, hit.ray, hit.intersection);
        ++(!met.front && met.surface->cull() == Cull::Back ? behind : before);
    }
    return before < 2 && behind > 0;
}

SurfacePoint TracedScene::pointAt(const Hit& hit) const {
    if (hit.intersection.instance == nullptr) return {.surface = &groundSurface, .normal = hit.normal};
    return surfaceAt(rays, flatScene, hit.ray, hit.intersection);
}

MediumSample TracedScene::mediumAt(const Hit& hit) const {
    if (hit.fog != nullptr) {
        const Fog& fog = hit.fog->fog;
        const double forward = hit.fog->forwardShare;
        const double albedo = luminanceOf(toVector(fog.albedo));
        return {.position = hit.position(),
                .albedo = (toVector(fog.albedo) - forward) / (1 - forward),
                .emission = toVector(fog.emission) / (1 - forward),
                .anisotropy = ((albedo * fog.anisotropy) - forward) / glm::max(albedo - forward, 1e-9)};
    }
    // Embree works in floats.
    const double error = 2e-6 * (hit.intersection.distance + flatScene.bounds.farthestFrom(hit.position()));
    const Vec3 position = hit.position() + error * hit.normal;
    const SurfacePoint point = pointAt(hit);
    const Material& material = point.surface->material;
    // Only the rays that did not pass a pane stop on it.
    const double stopping = glm::max(1 - largest(passageAt(point, hit.ray.direction)), 1e-3);
    const Shading model = shading.value_or(material.shading);
    const Vec3 albedo = albedoOf(point, model) * (point.coverage / stopping);
    return {position,
            hit.normal,
            glm::min(albedo, 1.0),
            toVector(material.emission) * point.emission,
            0,
            model == Shading::Pbr ? glossOf(point) : glm::vec4(0)};
}

}  // namespace airlight::gi
