// What a ray of bounced light meets. Surfaces are matt to all but the light that comes straight from a source.
#pragma once

#include "render/context/frame_params.h"
#include "render/gi/cache/fog_flights.h"
#include "render/gi/cache/sampling.h"
#include "trace/surface_point.h"

namespace airlight::gi {

/// Where a ray ends.
struct Hit {
    Ray ray;
    RayHit intersection;              ///< Its distance is infinite for the sky. The ground and fog have no instance.
    Vec3 normal{0};                   ///< Faces the ray. 0 in fog.
    const TurningFog* fog = nullptr;  ///< And its extinction there.
    double extinction = 0;
    Vec3 tint{1};      ///< Of the glass on the way.
    bool open = true;  ///< No mesh or terrain lies along the ray, however far.

    Vec3 position() const { return ray.origin + intersection.distance * ray.direction; }
};

/// What light does at a hit.
struct MediumSample {
    Vec3 position;  ///< Clear of its surface.
    Vec3 normal{0};
    Vec3 albedo{0}, emission{0};
    double anisotropy = 0;
    glm::vec4 gloss{0};  ///< As probe_data.h has it.
};

struct TracedScene {
    /// `share` picks how far the ray flies in fog.
    Hit follow(const Ray& ray, double share, Rng& rng) const;

    /// The nearest thing that is opaque all over.
    Hit wallOn(const Ray& ray, double far) const;

    /// The surface that the G-buffer holds.
    Hit seenAlong(const Ray& ray, double near) const;

    /// What surfaces leave of a light.
    Vec3 passing(const Ray& ray, double far) const;

    /// Whether a point lies inside a solid, or under the ground.
    bool buries(Vec3 point) const;

    SurfacePoint pointAt(const Hit& hit) const;
    MediumSample mediumAt(const Hit& hit) const;

    const FlatScene& flatScene;
    const RayScene& rays;
    std::optional<GroundPlane> ground;
    FogFlights fogs;
    std::optional<Shading> shading;  ///< Overrides every material's.
    Surface groundSurface{.material = ground.value_or(GroundPlane{}).material};
};

}  // namespace airlight::gi
