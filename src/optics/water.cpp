#include "optics/water.h"
#include <cmath>
#include "optics/fog_density.h"

namespace airlight {

namespace {

/// At 620, 550 and 450 nm.
constexpr Vec3 pureAbsorption(0.28, 0.057, 0.009);

/// Waves are all equally steep, as in a sea that the wind has saturated, and each is shorter than the last.
double heightOfSeries(double longest, double shortest, double slope, std::size_t count) {
    double squares = 0;
    for (std::size_t i = 0; i < count; ++i) {
        squares += std::pow(slope / (2 * pi) * longest *
                                std::pow(shortest / longest, static_cast<double>(i) / static_cast<double>(count - 1)),
                            2) /
                   2;
    }
    return 4 * std::sqrt(squares);
}

}  // namespace

PlacedWater::PlacedWater(const Water& water, double seconds)
    : height(water.height),
      absorption(pureAbsorption * glm::min(depthAtVisibility / water.visibility / pureAbsorption.g, 1.0)),
      turbidity(glm::max((depthAtVisibility / water.visibility) - pureAbsorption.g, 0.0)),
      albedo(toVector(water.color)) {
    constexpr double gravity = 9.81, ripple = 0.06;
    // The mean square slope grows with the wind (Cox and Munk 1954).
    const double speed = std::hypot(water.wind.x, water.wind.z);
    double slope = std::sqrt(2 * (0.0003 + (0.00512 * speed)) / static_cast<double>(waves.size()));
    double longest = 10 * ripple;
    const auto shortest = [&] { return glm::max(ripple, longest / 400); };
    while (longest < 1000 && heightOfSeries(longest, shortest(), slope, waves.size()) < water.waves) longest *= 1.02;
    slope *= water.waves / heightOfSeries(longest, shortest(), slope, waves.size());
    for (std::size_t i = 0; i < waves.size(); ++i) {
        const auto order = static_cast<double>(i);
        const double share = order / static_cast<double>(waves.size() - 1);
        const double number = 2 * pi / (longest * std::pow(shortest() / longest, share));
        // Short waves stray further from the wind.
        const double heading = std::atan2(water.wind.z, water.wind.x) +
                               (glm::mix(1.6, 3.0, share) * (glm::fract(0.5 + (order * std::numbers::phi)) - 0.5));
        waves.at(i) = {
            number * Vec2(std::cos(heading), std::sin(heading)),
            (2 * pi * glm::fract(order * order * std::numbers::sqrt2)) - (std::sqrt(gravity * number) * seconds),
            slope};
    }
}

PlacedWater::Facets PlacedWater::facetsAt(Vec3 point, double footprint) const {
    Vec2 gradient(0);
    double hidden = 0;
    for (const Wave& wave : waves) {
        const double number = glm::length(wave.vector);
        const double shown = 1 - glm::smoothstep(1.0, 3.0, number * footprint);
        if (shown > 0) {
            gradient += wave.vector * (shown * wave.slope / number *
                                       std::cos(glm::dot(wave.vector, {point.x, point.z}) + wave.phase));
        }
        hidden += (1 - (shown * shown)) * wave.slope * wave.slope / 2;
    }
    // GGX has long tails, and its core is as wide as a Gaussian's with this alpha.
    return {glm::normalize(Vec3(-gradient.x, 1, -gradient.y)), std::sqrt(0.8 * std::sqrt(hidden))};
}

double PlacedWater::focusingAt(Vec3 point, double length) const {
    double gathered = 0;
    double variance = 1e-6;
    for (const Wave& wave : waves) {
        const double number = glm::length(wave.vector);
        // Far past its focus a wave's pattern has blurred away.
        const double power = wave.slope * number * length * (1 - (1 / waterIndex));
        const double shown = power * (1 - glm::smoothstep(0.5, 1.2, power));
        if (shown > 0) gathered += shown * std::sin(glm::dot(wave.vector, {point.x, point.z}) + wave.phase);
        variance += shown * shown / 2;
    }
    // Caustics lie where the curvature brings rays together. For a Gaussian curvature this ridge has a mean of 1.
    const double width = 0.12 + (2 / (1 + (12 * variance * variance)));
    const double ridge = std::exp((1 / (width + (2 * variance))) - (std::pow(gathered - 1, 2) / width)) *
                         std::sqrt(1 + (2 * variance / width));
    return glm::mix(ridge, 1.0, glm::min(0.6 * variance, 0.6));
}

std::optional<PlacedWater> placeWater(const Scene& scene) {
    if (!scene.water || scene.water->hidden) return std::nullopt;
    return PlacedWater(*scene.water, secondsOf(scene.render));
}

Material waterSurfaceMaterial() {
    return {.baseColor = {}, .roughness = 1, .transmission = 1, .ior = waterIndex, .solid = true};
}

}  // namespace airlight
