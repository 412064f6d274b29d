#include "image/primaries.h"

#include <Imath/half.h>

#include <cmath>

#include "image/pixel_file.h"

namespace airlight {
namespace {

Vec3 xyzOf(Vec2 xy) { return {xy, 1 - xy.x - xy.y}; }

Vec3 whitePointOf(const Primaries& primaries) { return xyzOf(primaries.white) / primaries.white.y; }

glm::dmat3 scaling(Vec3 by) { return {by.x, 0, 0, 0, by.y, 0, 0, 0, by.z}; }

glm::dmat3 toXyz(const Primaries& primaries) {
    const glm::dmat3 columns(xyzOf(primaries.red), xyzOf(primaries.green), xyzOf(primaries.blue));
    return columns * scaling(glm::inverse(columns) * whitePointOf(primaries));
}

/// Files round them to three or four places.
bool areAlike(const Primaries& a, const Primaries& b) {
    const auto near = [](Vec2 first, Vec2 second) { return glm::distance(first, second) < 1e-3; };
    return near(a.red, b.red) && near(a.green, b.green) && near(a.blue, b.blue) && near(a.white, b.white);
}

glm::dmat3 bradford(Vec3 from, Vec3 to) {
    const glm::dmat3 cones(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
    return glm::inverse(cones) * scaling((cones * to) / (cones * from)) * cones;
}

}  // namespace

bool isGamut(const Primaries& primaries) {
    const double volume = std::abs(glm::determinant(toXyz(primaries)));
    return primaries.white.y > 0 && volume > 1e-6 && volume < 1e6;
}

void convertToRec709(Pixels& pixels, const Primaries& from) {
    const Primaries rec709;
    if (pixels.channels < 3 || areAlike(from, rec709)) return;
    const glm::dmat3 adaptation =
        areAlike(from, xyzPrimaries) ? glm::dmat3(1) : bradford(whitePointOf(from), whitePointOf(rec709));
    const glm::mat3 conversion = glm::inverse(toXyz(rec709)) * adaptation * toXyz(from);
    const std::span<float> values = floatsOf(pixels);
    for (std::size_t i = 0; i < values.size(); i += pixels.channels) {
        glm::vec3 color;
        // A sun overflows half floats, and the difference of two infinities is no number.
        for (int c = 0; c < 3; ++c) color[c] = values[i + c] == HUGE_VALF ? HALF_MAX : values[i + c];
        color = conversion * color;
        for (int c = 0; c < 3; ++c) values[i + c] = color[c];
    }
}

}  // namespace airlight
