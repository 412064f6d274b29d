// Next-event estimation: the light that comes straight from sources to where a path scatters.
#pragma once

#include "reference/bsdf.h"
#include "reference/directions.h"
#include "reference/guide.h"
#include "reference/path_scene.h"

namespace airlight::reference {

/// A point of a surface or of a fog, as lights see it.
struct Scatterer {
    Vec3 position;
    const SurfacePoint* point = nullptr;
    const Bsdf* bsdf = nullptr;
    bool classic = false;           ///< The camera sees it, so classic shading and ambient apply.
    bool wraps = false;             ///< Half-Lambert's.
    bool seesThroughGlass = false;  ///< Glass that it leaves shows the sun and points, which other paths take straight.
    Vec3 travel{0};
    const Fog* fog = nullptr;
    const Foci* foci = nullptr;
    const Foci::Values* shares = nullptr;
    Vec3 fromEye{0};

    /// A path would find the sun's glitter only by chance. So a vertex that spreads light looks for it, and the water
    /// that the path meets next leaves it out.
    bool seeksGlitter = false, takesBeams = true;
    double guideChance = 0;  ///< The most that a guided ray has here. It depends on nothing earlier in the path.
    const CloudPhase* cloud = nullptr;  ///< Takes the place of the fog's phase function.
    bool diffuse = false;               ///< As Clouds means it.

    /// Fog's reflection counts as diffuse.
    Reflection toward(Vec3 toLight) const {
        if (fog == nullptr) return bsdf->toward(toLight);
        const double cosine = glm::dot(travel, toLight);
        const double phase = cloud != nullptr ? cloud->density(cosine) : henyeyGreenstein(cosine, fog->anisotropy);
        return {toVector(fog->albedo) * phase, Vec3(0), phase};
    }

    double guideDensityToward(Vec3 direction) const {
        return guideChance > 0 ? guideChance * foci->densityToward(*shares, fromEye, direction) : 0;
    }

    /// Zero where light counts from all round.
    Vec3 normal() const { return point != nullptr && !bsdf->takesLightFromBehind() ? point->normal : Vec3(0); }

    /// On the side of the surface that a ray leaves by.
    Vec3 originToward(Vec3 direction) const {
        const bool crosses = point != nullptr && bsdf->takesLightFromBehind() && glm::dot(direction, point->normal) < 0;
        return crosses ? point->position - point->error * point->faceNormal : position;
    }
};

/// The stretch of a ray that lies in any fog.
struct FoggyRay {
    Ray ray;
    Vec2 span;
};

/// How a path's own direction is weighed against the samples here, should it find a light.
constexpr double beamDensity = 1 / (pi * bodyAngularRadius * bodyAngularRadius);
double emitterDensity(const PathScene& world, const Emitter& emitter, Vec3 from, Vec3 normal, const SurfacePoint& to);

/// The lamps with a size that a path meets within `far` of the ray's origin. It last turned at `from`, with this
/// `density`.
Vec3 lampsAlong(const PathScene& world, const Ray& ray, double far, const LightTree::Receiver& from, double density);

Vec3 sampleBeam(const DirectionalLight& beam, Sampler& sampler);

Vec3 directLightOn(const PathScene& world, const Scatterer& surface, Sampler& sampler);

/// The light that fog scatters along a ray is the sum of these two: one at a collision, and one at a point that is
/// picked for a lamp.
Vec3 glowAtCollision(const PathScene& world, const FoggyRay& through, double t, const Scatterer& at, Sampler& sampler);
Vec3 glowAlong(const PathScene& world, const FoggyRay& through, Sampler& sampler);

}  // namespace airlight::reference
