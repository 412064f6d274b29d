// A photographed sky, with its sun taken out.
#pragma once

#include <cstdint>
#include <vector>

#include "core/math.h"

namespace airlight {

struct Panorama {
    Size size;
    std::vector<std::uint64_t> texels;  ///< Equirect, with north in the centre. Four half floats each.
    double unit = 1;                    ///< The file's value for a texel of 1.
    Bearing sun;
    Vec3 sunIlluminance{0};  ///< In the file's units. 0 if it shows no sun.
};

}  // namespace airlight
