// How far light flies through the fogs before it turns. What scatters nearly forward does not count as turning.
#pragma once

#include "optics/fog_density.h"
#include "optics/viewpoint.h"

namespace airlight::gi {

struct TurningFog {
    PlacedFog fog;
    double forwardShare = 0;
    double ceiling = infinity;  ///< Of height fog.

    bool operator==(const TurningFog&) const = default;
};

class FogFlights {
public:
    explicit FogFlights(const std::vector<TurningFog>& fogs);

    struct Flight {
        double distance = infinity;
        const TurningFog* fog = nullptr;  ///< Null if it gets through.
        double extinction = 0;
    };

    /// Ends where `share` of the light has turned.
    Flight fly(const Ray& ray, double far, double share) const;

    /// A point of the fog that a ray shows, and about how opaque that fog is. Each `share` of that opacity has its own.
    std::pair<Flight, double> pointAlong(const Ray& ray, double far, double share) const;

    double depthAlong(const Ray& ray, double far) const;

    /// The boxes round the bounded ones.
    std::vector<Bounds> volumes() const;

private:
    struct Shape {
        TurningFog turning;
        Bounds box;
        Vec3 up;            ///< Density changes only along this, unless it is 0,
        double detail = 0;  ///< and little over this many metres.
    };

    static Shape shapeOf(const TurningFog& turning);

    /// Takes each step's optical depth from `depth`, and stops where none is left.
    static Flight march(const Shape& shape, const Ray& ray, double far, double& depth);

    std::vector<Shape> shapes_;
};

}  // namespace airlight::gi
