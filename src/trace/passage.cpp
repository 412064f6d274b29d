#include "trace/passage.h"

namespace airlight {

Vec3 colorOf(const SurfacePoint& point) { return toVector(point.surface->material.baseColor) * point.color; }

double glassShareOf(const SurfacePoint& point) {
    const Material& material = point.surface->material;
    return material.transmission * point.transmission * (1 - (material.metallic * point.metallic));
}

Vec3 passageAt(const SurfacePoint& point, Vec3 direction) {
    const double share = glassShareOf(point);
    if (share == 0) return Vec3(1 - point.coverage);
    const double reflectance =
        glm::mix(point.surface->plainReflectance(), 1.0,
                 std::pow(1 - glm::min(std::abs(glm::dot(point.faceNormal, direction)), 1.0), 5));
    const Vec3 pane = colorOf(point) * (share * (1 - reflectance) / (1 + reflectance));
    return 1 - point.coverage + point.coverage * (point.surface->refracts() ? glm::sqrt(pane) : pane);
}

Vec3 Absorber::cross(const SurfacePoint& face, double distance) {
    if (!face.surface->refracts()) return Vec3(1);
    // The ray may have started inside.
    if (!face.front) inside_ = face.surface->absorption();
    const Vec3 left = endAt(distance);
    inside_ = face.front ? face.surface->absorption() : Vec3(0);
    entered_ = distance;
    return left;
}

Vec3 passageAlong(const RayScene& rays, const FlatScene& flatScene, const Ray& ray, double far) {
    Vec3 left(1);
    Absorber absorber;
    for (RayHit pane{0}; largest(left) > 0;) {
        pane = rays.intersect(ray, Solidity::Porous, nextAfter(pane), far);
        if (pane.instance == nullptr) break;
        const SurfacePoint point = surfaceAt(rays, flatScene, ray, pane);
        left *= passageAt(point, ray.direction) * absorber.cross(point, pane.distance);
    }
    return left * absorber.endAt(far);
}

}  // namespace airlight
