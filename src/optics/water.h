// What a [water] table means: its waves, and what it does to light.
#pragma once

#include <airlight/scene.h>
#include <array>
#include "core/math.h"

namespace airlight {

constexpr double waterIndex = 1.333;
constexpr double waterAnisotropy = 0.6;

/// The water at one moment. Its surface is a plane, whose normals are those of a sum of sine waves.
struct PlacedWater {
    PlacedWater(const Water& water, double seconds);

    struct Wave {
        Vec2 vector{0};  ///< Radians a metre, along X and Z.
        double phase = 0;
        double slope = 0;  ///< Its steepest.

        bool operator==(const Wave&) const = default;
    };

    struct Facets {
        Vec3 normal;
        double roughness;
    };

    /// Waves that are too fine for a pixel `footprint` metres long become roughness.
    Facets facetsAt(Vec3 point, double footprint) const;

    /// How far the waves gather the light that has come `length` metres from this point of the surface. Its mean is 1.
    double focusingAt(Vec3 point, double length) const;

    bool operator==(const PlacedWater&) const = default;

    double height;
    Vec3 absorption;   ///< Per metre, by the water itself,
    double turbidity;  ///< and the extinction by what floats in it.
    Vec3 albedo;
    std::array<Wave, 32> waves{};
};

/// Unset if the scene has none that shows.
std::optional<PlacedWater> placeWater(const Scene& scene);

/// Glass of the water's index.
Material waterSurfaceMaterial();

}  // namespace airlight
