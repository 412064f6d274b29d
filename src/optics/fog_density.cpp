#include "optics/fog_density.h"

#include <cmath>

#include "core/noise.h"

namespace airlight {
namespace {

constexpr double usualSize = 10;

double fade(double depthInside, double softness) {
    if (depthInside <= 0) return 0;
    return softness > 0 ? glm::min(depthInside / softness, 1.0) : 1;
}

Vec3 inBox(const PlacedFog& fog, Vec3 point) { return transformPoint(fog.boxFromWorld, point); }

double volumeDensity(const PlacedFog& fog, Vec3 point) {
    const Vec3 local = inBox(fog, point) * fog.extents();
    const Vec3 half = fog.extents() / 2.0;
    if (fog.shape == VolumeShape::Box) return fade(-largest(glm::abs(local) - half), fog.softness);
    // An ellipsoid fades along each radius, from its skin to a core that is smaller by the softness.
    const double outer = glm::length(local / half);
    const double rim = fog.softRim();
    if (rim == 0 || outer >= 1) return fade(1 - outer, 0);
    const double inner = glm::length(local / (half - rim));
    return (inner <= 1 ? 1 : (1 - outer) / (1 - outer / inner)) * rim / fog.softness;
}

double density(const PlacedFog& fog, Vec3 point, double rise) {
    switch (fog.kind) {
        case FogKind::Height: return std::exp(-glm::max(point.y - fog.height, 0.0) / fog.scaleHeight);
        case FogKind::Layer: return fade(glm::min(point.y - fog.bottom, fog.top + rise - point.y), fog.softness);
        case FogKind::Volume: return volumeDensity(fog, point);
        case FogKind::HalfSpace: break;
    }
    const double depth = glm::dot(Vec3(0, fog.height, 0) - point, glm::normalize(fog.normal));
    return fog.ramp > 0 ? glm::max(depth, 0.0) / fog.ramp : fade(depth, 0);
}

}  // namespace

PlacedFog::PlacedFog(const Fog& fog, std::shared_ptr<const DensityGrid> loaded, double seconds)
    : Fog(fog),
      texture(std::move(loaded)),
      worldFromBox(placement(position, rotation, size.value_or(Vec3(usualSize)))) {
    if (const auto own = texture ? texture->ownPlacement : std::nullopt; own && !size) {
        worldFromBox = placement(position, rotation, Vec3(1)) * *own;
    }
    boxFromWorld = glm::inverse(worldFromBox);
    if (noise) drift = noise->wind * seconds;
}

double PlacedFog::smoothExtinctionAt(Vec3 point) const {
    return fullExtinction(*this) * density(*this, point, 0) * (texture ? texture->mean : 1);
}

double PlacedFog::extinctionAt(Vec3 point) const {
    double full = fullExtinction(*this) * (texture ? texture->at(inBox(*this, point) + 0.5) : 1);
    double rise = 0;
    if (noise) {
        const double value = fractalNoise((point - drift) / noise->scale, noise->octaves, noise->seed);
        full *= 1 + (noise->strength * ((2 * glm::smoothstep(-1.25, 1.25, value)) - 1));
        rise = billow() * glm::clamp(value / 2, -1.0, 1.0);
    }
    return full * density(*this, point, rise);
}

double PlacedFog::softRim() const { return glm::min(softness, 0.4995 * -largest(-extents())); }

double PlacedFog::billow() const {
    return noise && kind == FogKind::Layer ? noise->strength * glm::min((top - bottom) / 2, noise->scale / 3) : 0;
}

Vec3 PlacedFog::extents() const {
    return {glm::length(worldFromBox[0]), glm::length(worldFromBox[1]), glm::length(worldFromBox[2])};
}

Bounds PlacedFog::bounds() const { return Bounds{Vec3(-0.5), Vec3(0.5)}.transformed(worldFromBox); }

}  // namespace airlight
