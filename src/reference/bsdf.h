// How a point of a surface reflects, and what it lets straight through.
#pragma once

#include "trace/surface_point.h"

namespace airlight::reference {

struct Reflection {
    Vec3 diffuse{0}, specular{0};  ///< Luminance for each lux on a surface that faces the light.
    double density = 0;            ///< Of sample() picking that direction.
};

struct Bounce {
    Vec3 direction{0};
    Vec3 weight{0};
    double density = 0;  ///< Infinite for a mirror.
};

class Bsdf {
public:
    Bsdf(const SurfacePoint& point, Shading shading, Vec3 toEye);

    /// The classic models are Lambert's here, and `unlit` is black.
    Reflection toward(Vec3 toLight) const;

    /// The classic models by their own formulas.
    Reflection classicToward(Vec3 toLight) const;

    Bounce sample(double lobe, Vec2 u) const;

    /// Of the light that meets the surface.
    Vec3 transmitted() const { return transmitted_; }

    /// Roughly, of the light that it reflects: the share that is spread too widely to be an image.
    double roughShare() const {
        return 1 - (glossyShare_ * (shading_ == Shading::Pbr ? 1 - glm::min(4 * alpha_, 1.0) : 1));
    }

private:
    const SurfacePoint& point_;
    Shading shading_;
    Vec3 toEye_;
    double eyeCosine_;
    Vec3 diffuse_{0}, transmitted_{0}, mirror_{0}, reflectance_{0};
    Vec3 multiple_{0};  ///< The lobe of light that meets several facets of a metal, without its factor for the light.
    double grazing_ = 0, roughness_ = 1, alpha_ = 1;
    Vec2 dielectric_{0};  ///< Its largest F0, and its F90.
    double meanEntering_ = 1;
    double glossyShare_ = 0;  ///< Of samples: for the GGX lobe, or the mirror.
};

}  // namespace airlight::reference
