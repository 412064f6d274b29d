// The mottling of the plain ground, and what wetness does to a surface. render/geometry/weathering.glsl is the device's
// side.
#pragma once

#include <array>
#include "assets/surface.h"

namespace airlight {

/// It tiles. Red mottles, about one half; green is evenly spread, and says where puddles lie; blue and alpha are red's
/// slopes.
const std::shared_ptr<const Bitmap>& weatheringTexture();

/// It is laid on at three sizes, each turned, so that no repeat shows. These give its UVs from X and Z.
std::array<glm::dmat2, 3> weatheringScales();

/// The strength of the ground's mottling.
double patternOf(const Ground& ground);

/// What is left of a wet surface's colour.
inline double wetDarkening(const Material& material) {
    return 1 - (0.45 * glm::min(2 * material.wetness, 1.0) * (1 - material.metallic));
}

/// From a few thousand of its texels. Alpha is never sRGB.
glm::dvec4 meanOf(const Bitmap& bitmap, TextureContent content);

}  // namespace airlight
