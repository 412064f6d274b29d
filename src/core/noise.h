// Noise that never repeats. render/medium/noise.glsl gives the same values on the device.
#pragma once

#include <cstdint>

#include "core/math.h"

namespace airlight {

/// Has mean 0 and variance 1, and its features are about one unit across.
double simplexNoise(Vec3 point, std::uint32_t seed);

/// Octaves of it, each turned and half the size of the last. Mean 0 and variance 1 again.
double fractalNoise(Vec3 point, int octaves, std::uint32_t seed);

}  // namespace airlight
