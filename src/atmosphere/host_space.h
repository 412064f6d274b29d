// From a host's axes, units and matrices to Airlight's.
#pragma once

#include <airlight/atmosphere.h>

#include "optics/viewpoint.h"

namespace airlight {

inline Vec3 vectorAt(const float* xyz) { return {xyz[0], xyz[1], xyz[2]}; }

struct HostSpace {
    explicit HostSpace(const AirlightHost& host);

    Vec3 pointOf(Vec3 point) const { return axes * (origin + point) * metresPerUnit; }

    /// Takes a matrix of the host's world, and gives one that takes metres from `centre`.
    glm::dmat4 relativeTo(Vec3 centre, const glm::dmat4& fromWorld) const;

    glm::dmat3 axes;  ///< Airlight's from the host's.
    double metresPerUnit;
    Vec3 origin{0};  ///< In the host's axes and units.
};

/// Fails on a number that is not finite, and on a matrix without an inverse.
glm::dmat4 matrixAt(const float* columns, std::string_view name);

struct HostCamera {
    HostCamera(const AirlightView& view, const HostSpace& space);

    Viewpoint eye;
    glm::dvec4 clipZ, clipW;  ///< Planes, in metres from the eye.
    double farDepth;
};

}  // namespace airlight
