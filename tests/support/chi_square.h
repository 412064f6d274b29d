// Whether draws follow the density that is claimed for them.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "reference/directions.h"
#include "reference/sampler.h"

namespace airlight::reference {

constexpr int draws = 100'000;

/// `chances` may leave a remainder, which is one more bin: that of every draw outside them.
inline testing::AssertionResult follows(std::vector<double> chances, const std::function<std::size_t(Sampler&)>& draw) {
    std::vector<double> counts(chances.size() + 1);
    for (int i = 0; i < draws; ++i) {
        // A stream each keeps the draws independent, as the test assumes.
        Sampler sampler(i + 1, i);
        ++counts[std::min(draw(sampler), chances.size())];
    }
    double remainder = 1;
    for (const double chance : chances) remainder -= chance;
    chances.push_back(glm::max(remainder, 0.0));
    double statistic = 0;
    double bins = 0;
    Vec2 rare(0);
    for (std::size_t i = 0; i < chances.size(); ++i) {
        const Vec2 bin(counts[i], draws * chances[i]);
        if (bin.y < 10) rare += bin;
        if (bin.y >= 10) statistic += squared(bin.x - bin.y) / bin.y;
        bins += bin.y >= 10 ? 1 : 0;
    }
    statistic += squared(rare.x - rare.y) / glm::max(rare.y, 10.0);
    if (statistic < bins + (5 * std::sqrt(2 * bins))) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "chi-square is " << statistic << " for " << bins << " bins";
}

/// Directions are binned by elevation and azimuth. A zero vector is a failed draw.
inline testing::AssertionResult followsOnSphere(const std::function<double(Vec3)>& density,
                                                const std::function<Vec3(Sampler&)>& draw) {
    constexpr int side = 12;
    constexpr int fine = 60 * side;
    std::vector<double> chances(side * side);
    for (int i = 0; i < fine * fine; ++i) {
        const auto [row, column] = std::div(i, fine);
        const Vec3 direction = directionOf({360 * (column + 0.5) / fine, (180 * (row + 0.5) / fine) - 90});
        const double solidAngle = 2 * pi * pi * std::sin(pi * (row + 0.5) / fine) / (fine * fine);
        chances[(row * side / fine * side) + (column * side / fine)] += density(direction) * solidAngle;
    }
    return follows(chances, [&](Sampler& sampler) {
        const Vec3 direction = draw(sampler);
        if (direction == Vec3(0)) return side * side;
        return (static_cast<int>((bearingOf(direction).elevation + 90) / 180 * side) * side) +
               static_cast<int>(glm::fract(bearingOf(direction).azimuth / 360) * side);
    });
}

}  // namespace airlight::reference
