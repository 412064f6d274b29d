#include "optics/air_optics.h"

#include "core/color.h"

namespace airlight {
namespace {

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

}  // namespace

AirOptics opticsOf(const Sky& sky) {
    static const glm::dmat3x4 toRgb = rgbFromBands();
    return {rayleighPerKmAt550 * glm::pow(550.0 / wavelengths, Bands(4)),
            sky.aerosolDepth / AirOptics::aerosolHeight * glm::pow(550.0 / wavelengths, Bands(sky.aerosolExponent)),
            ozonePerKm * sky.ozone, toRgb};
}

}  // namespace airlight
