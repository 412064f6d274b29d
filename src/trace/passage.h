// Light that goes straight through glass and cut-outs.
#pragma once

#include "trace/surface_point.h"

namespace airlight {

/// A dielectric's mean reflectance over all angles, without what it lets in.
constexpr double sheen = 0.05;

inline double nextAfter(const RayHit& hit) { return (hit.distance * 1.00001) + 1e-20; }

Vec3 colorOf(const SurfacePoint& point);
double glassShareOf(const SurfacePoint& point);

/// What one surface leaves of a light, on average over angles.
Vec3 passageAt(const SurfacePoint& point);

/// What the porous surfaces on a ray leave of it.
Vec3 passageAlong(const RayScene& rays, const FlatScene& flatScene, const Ray& ray, double far);

}  // namespace airlight
