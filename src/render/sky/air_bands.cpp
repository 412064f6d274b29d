#include "render/sky/air_bands.h"

#include <algorithm>
#include <cmath>

#include "optics/air_optics.h"

namespace airlight {
namespace {

Bands bandsOf(Color color) {
    return {color.b, glm::mix(color.g, color.b, 0.3), glm::mix(color.g, color.r, 0.25), color.r};
}

/// Of the ray that grazes a sphere `drop` km under a point at `altitude`.
double grazingElevation(double altitude, double drop) {
    return -std::acos(1 - (drop / (shared::planetRadius + altitude)));
}

void placeCloudShadows(shared::AirData& air, const FrameParams& params) {
    const CloudSite& site = params.cloudSite;
    for (std::size_t beam = 0; beam < std::min<std::size_t>(params.beams.size(), shared::maxBeams); ++beam) {
        const Vec3 toLight = params.beams[beam].toLight;
        const glm::dmat3 axes = basisLookingAlong(toLight);
        const auto planeOf = [&](Vec3 rate) {
            return glm::vec4(rate, glm::dot(rate, params.viewpoint.position - site.position));
        };
        air.cloudShadowPlanes[2 * beam] = planeOf(axes[0] / site.spread);
        // A low sun sees the land foreshortened.
        air.cloudShadowPlanes[(2 * beam) + 1] = planeOf(axes[1] / (site.spread * glm::max(toLight.y, 0.3)));
    }
    const std::vector<double> levels = cloudLevelsOf(params);
    for (int level = 0; level < std::ssize(levels); ++level) {
        air.cloudHeights[level / 4][level % 4] = static_cast<float>(levels[level]);
        if (level + 1 < std::ssize(levels))
            air.cloudLevelsPerMetre[level / 4][level % 4] = static_cast<float>(1 / (levels[level + 1] - levels[level]));
    }
    air.cloudLevelCount = static_cast<float>(levels.size());
    air.cloudCurvature = static_cast<float>(params.clouds.front().curvature);
    air.eyeY = static_cast<float>(params.viewpoint.position.y);
    air.domeHeading = static_cast<float>(site.heading);
}

}  // namespace

std::vector<double> cloudLevelsOf(const FrameParams& params) {
    const int steps = std::clamp((shared::cloudLevels / static_cast<int>(params.clouds.size())) - 1, 1, 4);
    std::vector<double> levels;
    for (const PlacedCloud& cloud : params.clouds) {
        for (int step = 0; step <= steps; ++step) levels.push_back(*cloud.base + (*cloud.thickness * step / steps));
    }
    std::ranges::sort(levels);
    // The closest pair merge, but the outermost stay.
    for (;;) {
        std::size_t closest = 1;
        for (std::size_t i = 2; i < levels.size(); ++i)
            closest = levels[i] - levels[i - 1] < levels[closest] - levels[closest - 1] ? i : closest;
        if (levels.size() <= shared::cloudLevels && levels[closest] - levels[closest - 1] > 0.1) return levels;
        levels.erase(levels.begin() + static_cast<std::ptrdiff_t>(std::min(closest, levels.size() - 2)));
    }
}

std::optional<double> lowHazeTopOf(const FrameParams& params) {
    // Under this height the air holds too little of the sky's light to be worth the noise.
    constexpr double lowestRelief = 200;
    const bool matters = params.hasAir() && params.indirect && params.bounds.size().y > lowestRelief;
    return matters ? std::optional(params.bounds.high.y) : std::nullopt;
}

shared::AirData airDataOf(const FrameParams& params) {
    const Sky& sky = params.sky;
    const AirOptics optics = opticsOf(sky);
    const auto kilometres = [&](double y) { return glm::clamp((y + params.altitude) / 1000, -1000.0, 1e6); };
    const double eye = kilometres(params.viewpoint.position.y);
    const double planet = glm::min(0.0, eye - 1e-3);
    const double aboveAir = glm::max(eye - shared::airHeight, 0.0);
    const double aerialStart = params.viewpoint.projection == Projection::Orthographic ? 0 : 1000 * aboveAir;
    shared::AirData air{
        .rayleigh = optics.rayleigh,
        .aerosolExtinction = optics.aerosol,
        .aerosolScattering = optics.aerosol * sky.aerosolAlbedo,
        .ozone = optics.ozone,
        .groundAlbedo = bandsOf(sky.groundAlbedo),
        .redFromBands = optics.toRgb[0],
        .greenFromBands = optics.toRgb[1],
        .blueFromBands = optics.toRgb[2],
        .uniformLuminance = sky.model == SkyModel::Uniform ? toVector(sky.luminance) : Vec3(0),
        .aerosolAnisotropy = static_cast<float>(sky.aerosolAnisotropy),
        .eyeAltitude = static_cast<float>(eye),
        .sceneAltitude = static_cast<float>(kilometres(params.floor() + (params.bounds.size().y / 4) + 1)),
        .lowestAltitude = static_cast<float>(glm::min(planet, kilometres(params.floor()))),
        .planetAltitude = static_cast<float>(planet),
        .horizonElevation = static_cast<float>(grazingElevation(eye, eye - planet)),
        .topElevation = static_cast<float>(aboveAir > 0 ? grazingElevation(eye, aboveAir) : pi / 2),
        .aerialStart = static_cast<float>(aerialStart),
        .aerialRange = static_cast<float>(glm::max(params.reach() - aerialStart, 1.0)),
        .panoramaGain = params.panorama ? toVector(sky.luminance) * params.panorama->unit : Vec3(0),
        .panoramaTurn = static_cast<float>(glm::fract(sky.rotation / 360)),
        .lowHazeTop = static_cast<float>(kilometres(lowHazeTopOf(params).value_or(-infinity))),
    };
    if (!params.clouds.empty()) placeCloudShadows(air, params);
    return air;
}

}  // namespace airlight
