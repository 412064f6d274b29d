// What a ray of bounced light meets. Surfaces are matt to all but the light that comes straight from a source.
#pragma once

#include "render/indirect/web/dice.h"
#include "render/indirect/web/fog_flights.h"
#include "render/medium/setting.h"
#include "trace/surface_point.h"

namespace airlight::web {

/// Where a ray ends.
struct Stop {
    Ray ray;
    RayHit hit;                       ///< Its distance is infinite for the sky. The ground and fog have no instance.
    Vec3 normal{0};                   ///< Faces the ray. 0 in fog.
    const TurningFog* fog = nullptr;  ///< And its extinction there.
    double extinction = 0;
    Vec3 tint{1};      ///< Of the glass on the way.
    bool open = true;  ///< No mesh or terrain lies along the ray, however far.

    Vec3 position() const { return ray.origin + hit.distance * ray.direction; }
};

/// What light does at a stop.
struct Matter {
    Vec3 position;  ///< Clear of its surface.
    Vec3 normal{0};
    Vec3 albedo{0}, emission{0};
    double anisotropy = 0;
    glm::vec4 gloss{0};  ///< As probe_data.h has it.
};

/// How a surface reflects to the camera.
struct Finish {
    Vec3 normal;
    std::optional<double> roughness;  ///< Unset if it is matt.
    double reflectance = 1;
};

struct Space {
    /// `share` picks how far the ray flies in fog.
    Stop follow(const Ray& ray, double share, Dice& dice) const;

    /// The nearest thing that is opaque all over.
    Stop wallOn(const Ray& ray, double far) const;

    /// The surface that the G-buffer holds.
    Stop seenAlong(const Ray& ray, double near) const;

    /// What surfaces leave of a light.
    Vec3 passing(const Ray& ray, double far) const;

    /// Whether a point lies inside a solid, or under the ground.
    bool buries(Vec3 point) const;

    SurfacePoint pointAt(const Stop& stop) const;
    Matter matterAt(const Stop& stop) const;
    Finish finishAt(const Stop& stop) const;

    const Stage& stage;
    const RayScene& rays;
    std::optional<GroundPlane> ground;
    FogFlights fogs;
    std::optional<Shading> shading;  ///< Overrides every material's.
    Surface groundSurface{.material = ground.value_or(GroundPlane{}).material};
};

}  // namespace airlight::web
