// Light that goes straight through glass and cut-outs.
#pragma once

#include "trace/surface_point.h"

namespace airlight {

/// A dielectric's mean reflectance over all angles, without what it lets in.
constexpr double meanReflectance = 0.05;

inline double nextAfter(const RayHit& hit) { return (hit.distance * 1.00001) + 1e-20; }

Vec3 colorOf(const SurfacePoint& point);
double glassShareOf(const SurfacePoint& point);

/// What one surface leaves of a light that travels along `direction`. A thin pane has two faces.
Vec3 passageAt(const SurfacePoint& point, Vec3 direction);

/// What solid glass absorbs of a straight ray.
class Absorber {
public:
    /// What is left, of the way since the last face.
    Vec3 cross(const SurfacePoint& face, double distance);

    /// The same, up to the ray's end.
    Vec3 endAt(double distance) const { return distance < 1e20 ? glm::exp(-inside_ * (distance - entered_)) : Vec3(1); }

private:
    Vec3 inside_{0};
    double entered_ = 0;
};

/// What the porous surfaces on a ray leave of it.
Vec3 passageAlong(const RayScene& rays, const FlatScene& flatScene, const Ray& ray, double far);

}  // namespace airlight
