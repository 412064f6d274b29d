// What a denoiser is given.
#pragma once

#include <vector>

#include "core/math.h"

namespace airlight::reference {

/// Its light is `sources` + `behind` + `inscatter`.
struct NoisyPixel {
    glm::vec3 sources{0};  ///< Glowing surfaces, discs and stars, seen directly. They have no noise to take out.
    glm::vec3 behind{0}, inscatter{0};
    float behindVariance = 0, inscatterVariance = 0;  ///< Of their mean luminances.
    glm::vec3 albedo{0}, normal{0};                   ///< Of what shows, through glass and in mirrors.
    float logDistance = 0;
};

struct NoisyPicture {
    Size size;
    std::vector<NoisyPixel> pixels;
};

}  // namespace airlight::reference
