// The point on each bright ray that other rays should aim at.
#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace airlight::reference {

struct BrightRay {
    glm::vec3 origin{0}, direction{0};
    float length = 0;  ///< Infinite for the sky.
    float light = 0;
};

struct FocalPoint {
    Vec3 place;
    double light;
};

/// A stray ray far from the rest has none.
std::vector<FocalPoint> focalPointsOf(std::span<const BrightRay> rays);

}  // namespace airlight::reference
