// Random numbers that depend only on a seed, so that any thread can trace any ray again, and directions from them.
#pragma once

#include <cmath>
#include <pcg_random.hpp>

#include "core/math.h"

namespace airlight::gi {

class Rng {
public:
    explicit Rng(std::uint64_t seed) : engine_(seed) {}

    double uniform() { return engine_() * 0x1p-32; }

    Vec3 inCube() { return {uniform(), uniform(), uniform()}; }

private:
    pcg32 engine_;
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
    DirectionSampler(int count, Rng rng)
        : count_(count), basis_(basisLookingAlong(anyDirection(rng))), turn_(rng.uniform()) {}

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
