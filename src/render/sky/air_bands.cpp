#include "render/sky/air_bands.h"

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

}  // namespace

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
    return {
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
}

}  // namespace airlight
