#include "dropins/quadrature.h"

#include <algorithm>
#include <cmath>

namespace airlight::test {
namespace {

/// Halves each stretch until the trapezium and midpoint rules agree on it, which also homes in on a hard edge.
template <class Function>
double integral(const Function& f, double from, double to, int level = 0) {
    const double middle = (from + to) / 2;
    const double atMiddle = f(middle);
    const double atEnds = (f(from) + f(to)) / 2;
    const bool settled = std::abs(atEnds - atMiddle) <= (1e-6 * std::abs(atMiddle)) + 1e-9;
    if (level == 40 || (level >= 2 && settled)) return (to - from) * ((2 * atMiddle) + atEnds) / 3;
    return integral(f, from, middle, level + 1) + integral(f, middle, to, level + 1);
}

/// `density` is a function of the height above the fog's plane.
template <class Fog, class Density>
double alongRay(const Fog& fog, Vec3 eye, Vec3 target, const Density& density) {
    const double first = glm::dot(wide(fog.up), eye) - fog.height;
    const double rise = glm::dot(wide(fog.up), target - eye);
    return glm::distance(eye, target) * integral([&](double t) { return density(first + (t * rise)); }, 0, 1);
}

}  // namespace

double opticalDepth(const dropin::HalfSpaceFog& fog, Vec3 eye, Vec3 target) {
    return fog.extinction * alongRay(fog, eye, target, [&](double height) {
               if (height >= 0) return 0.0;
               return fog.ramp > 0 ? -height / fog.ramp : 1.0;
           });
}

double opticalDepth(const dropin::HeightFog& fog, Vec3 eye, Vec3 target) {
    return fog.extinction * alongRay(fog, eye, target, [&](double height) {
               if (height < 0) return 1.0;
               return fog.scaleHeight > 0 ? std::exp(-height / fog.scaleHeight) : 0.0;
           });
}

double survivingShare(const dropin::ClassicFog& fog, Vec3 eye, Vec3 target, double viewDepth) {
    double x = fog.heightDensity * alongRay(fog, eye, target, [](double height) { return std::max(-height, 0.0); });
    if (fog.measure == dropin::FogMeasure::Radial) x += glm::distance(eye, target);
    if (fog.measure == dropin::FogMeasure::ViewDepth) x += viewDepth;
    x = std::max(x - fog.startDistance, 0.0);
    switch (fog.mode) {
        case dropin::FogMode::Linear:
            return std::clamp((fog.linearEnd - x) / (fog.linearEnd - fog.linearStart), 0.0, 1.0);
        case dropin::FogMode::Exp: return std::exp(-fog.density * x);
        case dropin::FogMode::Exp2: return std::exp(-std::pow(fog.density * x, 2));
        case dropin::FogMode::Off: break;
    }
    return 1;
}

}  // namespace airlight::test
