#include "core/color.h"

#include <cmath>

namespace airlight {
namespace {

glm::dmat3 fromRows(Vec3 first, Vec3 second, Vec3 third) { return glm::transpose(glm::dmat3(first, second, third)); }

glm::dmat3 xyzFromRgbMatrix() {
    return fromRows({0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505});
}

Vec3 xyzOfTemperature(double kelvin) {
    Vec3 sum(0);
    for (int nanometres = 380; nanometres <= 780; nanometres += 5) {
        sum += colorMatching(nanometres) * blackBody(nanometres, kelvin);
    }
    return sum / sum.y;
}

}  // namespace

double linearFromSrgb(double code) { return code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4); }

double srgbFromLinear(double level) {
    return level <= 0.0031308 ? level * 12.92 : (1.055 * std::pow(level, 1 / 2.4)) - 0.055;
}

Vec3 rgbFromXyz(Vec3 xyz) { return glm::inverse(xyzFromRgbMatrix()) * xyz; }
Vec3 xyzFromRgb(Vec3 rgb) { return xyzFromRgbMatrix() * rgb; }

Vec3 colorMatching(double nanometres) {
    const auto lobe = [&](double peak, double widthBelow, double widthAbove) {
        const double offset = (nanometres - peak) / (nanometres < peak ? widthBelow : widthAbove);
        return std::exp(-offset * offset / 2);
    };
    return {1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2),
            0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
            1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8)};
}

double blackBody(double nanometres, double kelvin) {
    constexpr double secondRadiationConstant = 1.438777e7;  // nm K
    return std::pow(550 / nanometres, 5) / std::expm1(secondRadiationConstant / (nanometres * kelvin));
}

Vec3 colorOfTemperature(double kelvin) {
    const Vec3 rgb = glm::max(rgbFromXyz(xyzOfTemperature(kelvin)), 0.0);
    return rgb / luminanceOf(rgb);
}

glm::dmat3 whiteBalance(double kelvin) {
    const glm::dmat3 conesFromXyz =
        fromRows({0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296});
    const Vec3 gain = (conesFromXyz * xyzOfTemperature(6500)) / (conesFromXyz * xyzOfTemperature(kelvin));
    const glm::dmat3 conesFromRgb = conesFromXyz * xyzFromRgbMatrix();
    return glm::inverse(conesFromRgb) * fromRows({gain.x, 0, 0}, {0, gain.y, 0}, {0, 0, gain.z}) * conesFromRgb;
}

}  // namespace airlight
