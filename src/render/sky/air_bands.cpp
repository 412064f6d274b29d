#include "render/sky/air_bands.h"

#include <cmath>

#include "core/color.h"

namespace airlight {
namespace {

using Bands = glm::dvec4;

constexpr Bands wavelengths{445, 505, 565, 620};
constexpr Bands ozonePerKm{0.10e-3, 0.83e-3, 2.36e-3, 2.01e-3};  // The Chappuis band, at the layer's peak.
constexpr double rayleighPerKmAt550 = 13.558e-3;

/// A spectrum is taken as linear between the bands, and beyond them; this is one band's weight in it.
double bandWeight(int band, double nanometres) {
    int lower = 0;
    while (lower < 2 && nanometres > wavelengths[lower + 1]) ++lower;
    const double along =
        glm::max((nanometres - wavelengths[lower]) / (wavelengths[lower + 1] - wavelengths[lower]), 0.0);
    if (band == lower) return 1 - along;
    return band == lower + 1 ? along : 0;
}

/// Rows take what the air does to sunlight, band by band, to what it does to the sun's red, green and blue.
glm::dmat3x4 rgbFromBands() {
    glm::dmat4x3 columns(0);
    for (int band = 0; band < 4; ++band) {
        for (int nanometres = 380; nanometres <= 780; nanometres += 5) {
            columns[band] += rgbFromXyz(colorMatching(nanometres)) * blackBody(nanometres, sunTemperature) *
                             bandWeight(band, nanometres);
        }
    }
    glm::dmat3x4 rows = glm::transpose(columns);
    for (int channel = 0; channel < 3; ++channel) rows[channel] /= glm::dot(rows[channel], Bands(1));
    return rows;
}

Bands bandsOf(Color color) {
    return {color.b, glm::mix(color.g, color.b, 0.3), glm::mix(color.g, color.r, 0.25), color.r};
}

/// Of the ray that grazes a sphere `drop` km under a point at `altitude`.
double grazingElevation(double altitude, double drop) {
    return -std::acos(1 - (drop / (shared::planetRadius + altitude)));
}

}  // namespace

shared::AirData airDataOf(const Setting& setting) {
    static const glm::dmat3x4 toRgb = rgbFromBands();
    const Sky& sky = setting.sky;
    const Bands aerosol =
        sky.aerosolDepth / shared::aerosolHeight * glm::pow(550.0 / wavelengths, Bands(sky.aerosolExponent));
    const auto kilometres = [](double y) { return glm::clamp(y / 1000, -1000.0, 1e6); };
    const double eye = kilometres(setting.viewpoint.position.y);
    const double planet = glm::min(0.0, eye - 1e-3);
    const double aboveAir = glm::max(eye - shared::airHeight, 0.0);
    const double aerialStart = setting.viewpoint.projection == Projection::Orthographic ? 0 : 1000 * aboveAir;
    return {
        .rayleigh = rayleighPerKmAt550 * glm::pow(550.0 / wavelengths, Bands(4)),
        .aerosolExtinction = aerosol,
        .aerosolScattering = aerosol * sky.aerosolAlbedo,
        .ozone = ozonePerKm * sky.ozone,
        .groundAlbedo = bandsOf(sky.groundAlbedo),
        .redFromBands = toRgb[0],
        .greenFromBands = toRgb[1],
        .blueFromBands = toRgb[2],
        .uniformLuminance = sky.model == SkyModel::Uniform ? toVector(sky.luminance) : Vec3(0),
        .aerosolAnisotropy = static_cast<float>(sky.aerosolAnisotropy),
        .eyeAltitude = static_cast<float>(eye),
        .sceneAltitude = static_cast<float>(kilometres(setting.floor() + (setting.bounds.size().y / 4) + 1)),
        .lowestAltitude = static_cast<float>(glm::min(planet, kilometres(setting.floor()))),
        .planetAltitude = static_cast<float>(planet),
        .horizonElevation = static_cast<float>(grazingElevation(eye, eye - planet)),
        .topElevation = static_cast<float>(aboveAir > 0 ? grazingElevation(eye, aboveAir) : pi / 2),
        .aerialStart = static_cast<float>(aerialStart),
        .aerialRange = static_cast<float>(glm::max(setting.reach() - aerialStart, 1.0)),
        .panoramaGain = setting.panorama ? toVector(sky.luminance) * setting.panorama->unit : Vec3(0),
        .panoramaTurn = static_cast<float>(glm::fract(sky.rotation / 360)),
    };
}

}  // namespace airlight
