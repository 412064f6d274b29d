// What a [[fog]] table means, point by point.
#pragma once

#include <airlight/scene.h>

#include <memory>

#include "optics/density_grid.h"

namespace airlight {

/// Unbounded fog ends this many metres from the scene's centre.
constexpr double fogReach = 200e3;

/// Visibility is the range at which 5% of light survives.
constexpr double depthAtVisibility = 2.996;

/// Per metre, where the fog is full.
inline double fullExtinction(const Fog& fog) { return fog.extinction.value_or(depthAtVisibility / fog.visibility); }
inline double visibilityOf(const Fog& fog) { return depthAtVisibility / fullExtinction(fog); }

/// A fog at one moment, with its texture loaded.
struct PlacedFog : Fog {
    explicit PlacedFog(const Fog& fog, std::shared_ptr<const DensityGrid> loaded = {}, double seconds = 0);

    /// Per metre, without noise. A texture counts as its mean.
    double smoothExtinctionAt(Vec3 point) const;

    /// Per metre.
    double extinctionAt(Vec3 point) const;

    /// A volume's softness, or as much of it as leaves a core.
    double softRim() const;

    /// How far noise raises and lowers a layer's top.
    double billow() const;

    /// A volume's full extents, and the box round it.
    Vec3 extents() const;
    Bounds bounds() const;

    bool operator==(const PlacedFog&) const = default;

    std::shared_ptr<const DensityGrid> texture;
    glm::dmat4 worldFromBox;  ///< Places a unit box round the origin.
    glm::dmat4 boxFromWorld;
    Vec3 drift{0};  ///< How far the wind has carried the noise.
};

inline double secondsOf(const RenderSettings& settings) {
    return (settings.frame + settings.frameOffset - 1) / settings.fps;
}

}  // namespace airlight
