// Next-event estimation: the light that comes straight from sources to where a path scatters.
#pragma once

#include "reference/bsdf.h"
#include "reference/directions.h"
#include "reference/world.h"

namespace airlight::reference {

/// A point of a surface or of a fog, as lights see it.
struct Scatterer {
    Vec3 position;
    const SurfacePoint* point = nullptr;
    const Bsdf* bsdf = nullptr;
    bool classic = false;  ///< The camera sees it, so classic shading and ambient apply.
    bool wraps = false;    ///< Half-Lambert's.
    Vec3 travel{0};
    const Fog* fog = nullptr;
};

/// The stretch of a ray that lies in any fog.
struct FoggyRay {
    Ray ray;
    Vec2 span;
};

/// How a path's own direction is weighed against the samples here, should it find a light.
constexpr double beamDensity = 1 / (pi * bodyAngularRadius * bodyAngularRadius);
double emitterDensity(const World& world, const Emitter& emitter, Vec3 from, const SurfacePoint& to);

Vec3 sampleBeam(const Beam& beam, Sampler& sampler);

Vec3 directLightOn(const World& world, const Scatterer& surface, Sampler& sampler);

/// The light that fog scatters along a ray is the sum of these two: one at a collision, and one at a point that is
/// picked for a lamp.
Vec3 glowAtCollision(const World& world, const FoggyRay& through, double t, const Fog& fog, Sampler& sampler);
Vec3 glowAlong(const World& world, const FoggyRay& through, Sampler& sampler);

}  // namespace airlight::reference
