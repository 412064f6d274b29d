// What a [[fog]] table means, point by point.
#pragma once

#include <airlight/scene.h>

#include "core/math.h"

namespace airlight {

/// Unbounded fog ends this many metres from the scene's centre.
constexpr double fogReach = 200e3;

/// Visibility is the range at which 5% of light survives.
constexpr double depthAtVisibility = 2.996;

/// Per metre, where the fog is full.
inline double fullExtinction(const Fog& fog) { return fog.extinction.value_or(depthAtVisibility / fog.visibility); }
inline double visibilityOf(const Fog& fog) { return depthAtVisibility / fullExtinction(fog); }

/// Per metre.
double extinctionAt(const Fog& fog, Vec3 point);

/// A volume's softness, or as much of it as leaves a core.
double softRim(const Fog& fog);

/// The box round a `volume`.
Bounds volumeBounds(const Fog& fog);

}  // namespace airlight
