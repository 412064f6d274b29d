// The air round a spherical planet, whose top lies under the camera. Lengths are metres.
#pragma once

#include "optics/air_optics.h"
#include "optics/viewpoint.h"

namespace airlight::reference {

struct AirScattering {
    Bands rayleigh{0}, aerosol{0};  ///< Per metre.
};

class Air {
public:
    /// Density barely curves over this length.
    static constexpr double shortRay = 1000;

    /// `altitude` is that of y = 0.
    Air(const Sky& sky, Vec3 eye, double altitude = 0);

    Vec3 rgbOf(Bands bands) const { return bands * optics_.toRgb; }
    Vec3 upAt(Vec3 point) const { return glm::normalize(point - centre_); }

    /// Infinite for a ray that misses it. The planet sinks under a ray that starts below it.
    double distanceToPlanet(const Ray& ray) const;

    Bands transmittance(const Ray& ray, double far) const;

    /// To space, or nothing if the planet is in the way.
    Bands skyTransmittance(const Ray& ray) const {
        return distanceToPlanet(ray) < infinity ? Bands(0) : transmittance(ray, infinity);
    }

    AirScattering scatteringAt(Vec3 point) const;

    /// Times the phase functions. `cosine` is between the directions of travel.
    Bands scattered(const AirScattering& scattering, double cosine) const;

    /// Density of sampleDirection().
    double directionDensity(const AirScattering& scattering, double cosine) const;
    Vec3 sampleDirection(const AirScattering& scattering, Vec3 travel, Vec2 u) const;

    struct Flight {
        double distance = 0, density = 0;
        double share = 0;  ///< Roughly, of the ray's light that scatters on the way.
    };

    /// Picks where a ray scatters before `far`, leaning toward air that a light shines on.
    Flight sampleFlight(const Ray& ray, double far, Vec3 toLight, double u) const;

private:
    /// Metres of Rayleigh air, aerosol and ozone at their full densities.
    Vec3 columnBetween(const Ray& ray, double near, double far) const;
    double altitudeOf(Vec3 point) const;

    AirOptics optics_;
    double albedo_, anisotropy_;
    Vec3 centre_;
    double planet_;
};

}  // namespace airlight::reference
