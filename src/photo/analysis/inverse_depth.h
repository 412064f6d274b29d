// Depth is kept as its inverse, in which planes are linear and the sky is an ordinary number.
#pragma once

#include <airlight/types.h>

#include <vector>

namespace airlight {

constexpr float skyInverseDepth = 0;
constexpr float unknownInverseDepth = -1;

constexpr bool isKnown(float inverseDepth) { return inverseDepth >= 0; }

/// 1 / metres along the optical axis.
struct InverseDepthMap {
    Size size;
    std::vector<float> values;

    void reshape(Size wanted) {
        size = wanted;
        values.resize(std::size_t{1} * size.width * size.height);
    }
    std::size_t indexOf(int x, int y) const { return (std::size_t{1} * y * size.width) + x; }
};

/// True if two known values are too far apart to be neighbours on one surface.
inline bool areApart(float a, float b) {
    constexpr float ratio = 0.88F;
    return a < ratio * b || b < ratio * a;
}

/// Whether one is the other at another scale, as nearly as whole pixels and a network's padding allow.
bool haveOneShape(Size a, Size b);

/// Interpolates within surfaces, and never across their edges or into holes. A smaller map keeps sparse samples.
void resample(const InverseDepthMap& from, Size size, InverseDepthMap& into);

}  // namespace airlight
