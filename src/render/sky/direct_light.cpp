#include "render/sky/direct_light.h"

#include <cmath>

#include "render/sky/air_bands.h"

namespace airlight {

Vec3 airTransmittance(const Sky& sky, double altitude, double elevationDegrees) {
    if (sky.model != SkyModel::Atmosphere) return Vec3(1);
    const shared::AirData air = airDataOf({.viewpoint = {.position = {0, altitude, 0}}, .sky = sky});
    const double elevation = glm::radians(elevationDegrees);
    const double risen = glm::smoothstep(-bodyAngularRadius, bodyAngularRadius, elevation - air.horizonElevation);
    const double radius = shared::planetRadius + air.eyeAltitude;
    constexpr int steps = 400;
    constexpr double longestPathKm = 2400;
    glm::dvec4 depth(0);
    for (int i = 0; i < steps; ++i) {
        const double progress = (i + 0.5) / steps;
        const double t = longestPathKm * progress * progress * progress;
        const double h = glm::max(
            std::hypot(radius + (t * std::sin(elevation)), t * std::cos(elevation)) - shared::planetRadius, 0.0);
        const glm::dvec4 extinction =
            glm::dvec4(air.rayleigh) * std::exp(-h / shared::rayleighHeight) +
            glm::dvec4(air.aerosolExtinction) * std::exp(-h / shared::aerosolHeight) +
            glm::dvec4(air.ozone) * glm::max(1 - (std::abs(h - shared::ozonePeak) / shared::ozoneHalfWidth), 0.0);
        depth += extinction * (3 * t / progress / steps);
    }
    const glm::vec4 bands = glm::exp(-depth);
    const Vec3 rgb(glm::dot(air.redFromBands, bands), glm::dot(air.greenFromBands, bands),
                   glm::dot(air.blueFromBands, bands));
    return risen * glm::max(rgb, 0.0);
}

}  // namespace airlight
