#include "trace/passage.h"

namespace airlight {

Vec3 colorOf(const SurfacePoint& point) { return toVector(point.surface->material.baseColor) * point.color; }

double glassShareOf(const SurfacePoint& point) {
    const Material& material = point.surface->material;
    return material.transmission * point.transmission * (1 - (material.metallic * point.metallic));
}

Vec3 passageAt(const SurfacePoint& point) {
    return 1 - point.coverage + point.coverage * (1 - sheen) * glassShareOf(point) * colorOf(point);
}

Vec3 passageAlong(const RayScene& rays, const FlatScene& flatScene, const Ray& ray, double far) {
    Vec3 left(1);
    for (RayHit pane{0}; largest(left) > 0;) {
        pane = rays.intersect(ray, Solidity::Porous, nextAfter(pane), far);
        if (pane.instance == nullptr) break;
        left *= passageAt(surfaceAt(rays, flatScene, ray, pane));
    }
    return left;
}

}  // namespace airlight
