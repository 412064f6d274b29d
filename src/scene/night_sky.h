// What the camera alone sees beyond the air: the moon's face, the stars and the airglow.
#pragma once

#include <vector>

#include "optics/lights.h"
#include "optics/viewpoint.h"

namespace airlight {

struct SkyPixel {
    glm::vec3 radiance;
    std::uint32_t pixel;  ///< Row by row from the top.
};

/// Each pixel that holds a part of the moon or a star, once, in order.
std::vector<SkyPixel> skyPixelsOf(const NightSky& nightSky, const Viewpoint& eye, Size size);

/// One light's disc alone, evenly bright.
std::vector<SkyPixel> skyPixelsOfDisc(Vec3 toLight, Vec3 illuminance, const Viewpoint& eye, Size size);

}  // namespace airlight
