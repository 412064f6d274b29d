// Random numbers that depend only on a seed, so that any thread can trace any ray again, and directions from them.
#pragma once

#include <cmath>
#include <random>

#include "core/math.h"

namespace airlight::gi {

class Rng {
public:
    explicit Rng(std::uint64_t seed) : engine_(scrambled(seed)) {}

    double uniform() { return static_cast<double>(scrambled(engine_()) >> 11U) * 0x1p-53; }

    Vec3 inCube() { return {uniform(), uniform(), uniform()}; }

private:
    /// Neighbouring seeds must give unrelated numbers.
    static std::uint64_t scrambled(std::uint64_t bits) {
        bits = (bits ^ (bits >> 31U)) * 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 29U)) * 0xd1342543de82ef95U;
        return bits ^ (bits >> 32U);
    }

    std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0> engine_;
};

/// Point `index` of a spiral about Z, at a height from -1 to 1.
inline Vec3 onSpiral(int index, double height, double turn = 0) {
    const auto angle = static_cast<float>(2 * pi * glm::fract((index * std::numbers::phi) + turn));
    return {Vec2(std::cos(angle), std::sin(angle)) * std::sqrt(1 - (height * height)), height};
}

inline Vec3 anyDirection(Rng& rng) {
    // Rolled apart, since compilers evaluate arguments in different orders.
    const double turn = rng.uniform();
    return onSpiral(0, (2 * rng.uniform()) - 1, turn);
}

/// Directions spread evenly over the sphere, in opposite pairs.
class DirectionSampler {
public:
    DirectionSampler(int count, Rng rng) : count_(count), basis_(basisLookingAlong(anyDirection(rng))), turn_(rng.uniform()) {}

    Vec3 operator[](int index) const {
        const int pair = index / 2;
        return basis_ * onSpiral(pair, ((2.0 * pair) + 1) / count_, turn_) * (index % 2 == 0 ? 1.0 : -1.0);
    }

private:
    int count_;
    glm::dmat3 basis_;
    double turn_;
};

}  // namespace airlight::gi
