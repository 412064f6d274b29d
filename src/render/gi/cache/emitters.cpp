#include "render/gi/cache/emitters.h"

#include <algorithm>

namespace airlight::gi {
namespace {

constexpr int pointCount = 4096;
constexpr int candidates = 8;

double luminanceOn(const FlatScene& flatScene, const Instance& instance) {
    const Surface& surface = flatScene.surfaces[instance.surface];
    const bool shines = surface.castsShadows() && !surface.material.wireframe && !instance.outlinesTerrain;
    return shines && instance.mesh->topology == Topology::Triangles ? largest(toVector(surface.material.emission)) : 0;
}

Vec3 areaVectorOf(const glm::dmat3& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
}

double cubedLength(Vec3 offset) { return glm::dot(offset, offset) * glm::length(offset); }

/// The balance heuristic, between a point of that density and a ray in any direction.
double pointsShare(double density, Vec3 offset, Vec3 normal) {
    const double perSteradian = candidates * density * cubedLength(offset);
    return perSteradian / (perSteradian + (std::abs(glm::dot(normal, offset)) / (4 * pi)) + 1e-300);
}

}  // namespace

Emitters::Emitters(const TracedScene& scene, bool shine) : scene_(scene) {
    if (!shine) return;
    std::vector<RayHit> triangles;
    std::vector<double> powers;
    for (const Instance& instance : scene.flatScene.instances) {
        const double luminance = luminanceOn(scene.flatScene, instance);
        for (std::uint32_t i = 0; luminance > 0 && i < instance.mesh->triangleCount(); ++i) {
            triangles.push_back({0, &instance, i});
            powers.push_back(power_ += luminance * glm::length(areaVectorOf(cornersOf(scene.rays, instance, i))));
        }
    }
    Rng rng(0);
    for (int i = 0; power_ > 0 && i < pointCount; ++i) {
        RayHit met = triangles[std::ranges::lower_bound(powers, power_ * (i + 0.5) / pointCount) - powers.begin()];
        met.place = rng.inCube();
        if (met.place.x + met.place.y > 1) met.place = 1.0 - met.place;
        const SurfacePoint point = surfaceAt(scene.rays, scene.flatScene, {}, met);
        const Vec3 radiance = toVector(point.surface->material.emission) * point.emission * point.coverage;
        points_.push_back({point.position, point.faceNormal, radiance, densityOn(*met.instance)});
    }
}

double Emitters::densityOn(const Instance& instance) const { return luminanceOn(scene_.flatScene, instance) / power_; }

/// Of a few points, one is kept in proportion to its light, and only that one needs a ray.
Emitters::Arrival Emitters::sample(Vec3 at, Rng& rng) const {
    Vec3 offset(0);
    Vec3 color(0);
    double sum = 0;
    for (int i = 0; i < candidates; ++i) {
        const Point& point = points_[static_cast<std::size_t>((i + rng.uniform()) * (pointCount / double{candidates}))];
        const Vec3 to = point.position - at;
        const double weight = largest(point.radiance) * std::abs(glm::dot(point.normal, to)) *
                              pointsShare(point.density, to, point.normal) /
                              ((point.density * cubedLength(to)) + 1e-300);
        sum += weight;
        if (weight > 0 && rng.uniform() * sum <= weight) {
            offset = to;
            color = point.radiance / largest(point.radiance);
        }
    }
    if (sum == 0) return {};
    const Ray ray{at, glm::normalize(offset)};
    const double far = 0.999 * glm::length(offset);
    return {ray.direction,
            color * scene_.passing(ray, far) * (sum / candidates * std::exp(-scene_.fogs.depthAlong(ray, far)))};
}

Vec3 Emitters::fromRay(const Hit& hit) const {
    if (hit.intersection.instance == nullptr || empty() || densityOn(*hit.intersection.instance) == 0) return Vec3(0);
    return scene_.mediumAt(hit).emission * hit.tint *
           (1 - pointsShare(densityOn(*hit.intersection.instance), hit.position() - hit.ray.origin, hit.normal));
}

}  // namespace airlight::gi
