// The rough face of glass or water, about a normal of +Z (Walter et al. 2007).
#pragma once

#include "reference/microfacet.h"

namespace airlight::reference {

/// What single facets lose to masking comes out again, spread over both sides, so that no light is lost.
class Dielectric {
public:
    /// `eta` is the far side's index over the eye's.
    Dielectric(Vec3 toEye, double roughness, double eta);

    struct Response {
        double value = 0;  ///< Luminance for each lux on a surface that faces the light.
        double density = 0;
    };

    Response toward(Vec3 toLight) const;

    /// Zero if the facet sends it the wrong way.
    Vec3 sample(double choice, Vec2 u) const;

private:
    /// On the eye's side, and on the other.
    double lossAt(double cosine, bool farSide) const;

    Vec3 toEye_;
    Ggx ggx_;
    double roughness_, eta_;
    double lost_ = 0;     ///< Toward the eye.
    Vec2 meanLosses_{1};  ///< Of the two sides, times their indices squared.
};

}  // namespace airlight::reference
