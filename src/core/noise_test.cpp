#include "core/noise.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace airlight {
namespace {

/// The mean product of the noise and itself, shifted or under another seed.
double covariance(int octaves, Vec3 shift, std::uint32_t otherSeed = 0) {
    constexpr int count = 40000;
    std::mt19937 random(1);
    std::uniform_real_distribution<double> coordinate(-500, 500);
    double sum = 0;
    for (int i = 0; i < count; ++i) {
        const Vec3 point{coordinate(random), coordinate(random), coordinate(random)};
        sum += fractalNoise(point, octaves, 0) * fractalNoise(point + shift, octaves, otherSeed);
    }
    return sum / count;
}

TEST(Noise, HasUnitVarianceAtAnyNumberOfOctaves) {
    for (const int octaves : {1, 3, 6}) EXPECT_NEAR(covariance(octaves, Vec3(0)), 1, 0.04);
}

TEST(Noise, HasFeaturesAboutAUnitAcross) {
    EXPECT_GT(covariance(1, {0.15, 0, 0}), 0.7);
    EXPECT_LT(covariance(1, {1, 0, 0}), 0.1);
}

TEST(Noise, NeitherTilesNorRepeatsAcrossSeeds) {
    // Shifts that carry the lattice onto itself.
    for (const double cells : {4, 16, 64, 256, 289, 1024, 65536}) {
        for (const Vec3 step : {Vec3(0.5), Vec3(1, -1, 0), Vec3(5, -1, -1) / 6.0})
            EXPECT_NEAR(covariance(1, step * cells / 0.7), 0, 0.04) << cells;
    }
    EXPECT_NEAR(covariance(4, Vec3(0), 1), 0, 0.04);
}

}  // namespace
}  // namespace airlight
