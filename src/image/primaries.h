// Linear colours of other gamuts, as Rec.709.
#pragma once

#include <airlight/pixels.h>

#include "core/math.h"

namespace airlight {

/// CIE x and y.
struct Primaries {
    Vec2 red{0.64, 0.33}, green{0.3, 0.6}, blue{0.15, 0.06}, white{0.3127, 0.329};
};

/// CIE XYZ itself, as picture files declare it.
constexpr Primaries xyzPrimaries{{1, 0}, {0, 1}, {0, 0}, {1.0 / 3, 1.0 / 3}};

/// False if they span no gamut round their white, as the zeros that some programs write.
bool isGamut(const Primaries& primaries);

/// Changes float RGB or RGBA pixels. White stays white, by Bradford adaptation, except from XYZ, whose colours are
/// absolute.
void convertToRec709(Pixels& pixels, const Primaries& from);

}  // namespace airlight
