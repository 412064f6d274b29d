// A camera, a cube face or a shadow map.
#pragma once

#include <array>

#include "core/math.h"

namespace airlight {

/// Work is relative to `origin`, so that floats stay precise anywhere.
struct RasterView {
    Vec3 origin{0};
    glm::dmat4 clipFromRelative{1};
    double allowedError = 0;          ///< Metres,
    double allowedErrorPerMetre = 0;  ///< and more with distance.
    bool forShadows = false;
    bool edges = false;
    bool fullMeshes = false;     ///< The allowed error then holds for the terrain alone.
    bool blended = false;        ///< Draws what is not opaque, and nothing else.
    bool opticalDepths = false;  ///< Tints are summed as those.
    bool layers = false;         ///< Draws only the surfaces that map their layers, and only those maps.

    /// They face inward, and are relative too.
    std::array<glm::dvec4, 6> planes() const;
};

class Frustum {
public:
    explicit Frustum(const RasterView& view) : origin_(view.origin), planes_(view.planes()) {}

    bool touches(const Bounds& box) const;

private:
    Vec3 origin_;
    std::array<glm::dvec4, 6> planes_;
};

}  // namespace airlight
