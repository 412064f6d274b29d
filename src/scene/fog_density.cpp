#include "scene/fog_density.h"

#include <cmath>

namespace airlight {
namespace {

double fade(double depthInside, double softness) {
    if (depthInside <= 0) return 0;
    return softness > 0 ? glm::min(depthInside / softness, 1.0) : 1;
}

double volumeDensity(const Fog& fog, Vec3 point) {
    const Vec3 local = (point - fog.position) * rotationFromDegrees(fog.rotation);
    const Vec3 half = fog.size / 2.0;
    if (fog.shape == VolumeShape::Box) return fade(-largest(glm::abs(local) - half), fog.softness);
    // An ellipsoid fades along each radius, from its skin to a core that is smaller by the softness.
    const double outer = glm::length(local / half);
    const double rim = softRim(fog);
    if (rim == 0 || outer >= 1) return fade(1 - outer, 0);
    const double inner = glm::length(local / (half - rim));
    return (inner <= 1 ? 1 : (1 - outer) / (1 - outer / inner)) * rim / fog.softness;
}

double density(const Fog& fog, Vec3 point) {
    switch (fog.kind) {
        case FogKind::Height: return std::exp(-glm::max(point.y - fog.height, 0.0) / fog.scaleHeight);
        case FogKind::Layer: return fade(glm::min(point.y - fog.bottom, fog.top - point.y), fog.softness);
        case FogKind::Volume: return volumeDensity(fog, point);
        case FogKind::HalfSpace: break;
    }
    const double depth = glm::dot(Vec3(0, fog.height, 0) - point, glm::normalize(fog.normal));
    return fog.ramp > 0 ? glm::max(depth, 0.0) / fog.ramp : fade(depth, 0);
}

}  // namespace

double extinctionAt(const Fog& fog, Vec3 point) { return fullExtinction(fog) * density(fog, point); }

double softRim(const Fog& fog) { return glm::min(fog.softness, 0.4995 * -largest(-fog.size)); }

Bounds volumeBounds(const Fog& fog) {
    return Bounds{Vec3(-0.5), Vec3(0.5)}.transformed(placement(fog.position, fog.rotation, fog.size));
}

}  // namespace airlight
