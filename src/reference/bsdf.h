// How a point of a surface reflects and refracts, and what it lets straight through.
#pragma once

#include "reference/coatings.h"
#include "reference/dielectric.h"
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
    Bsdf(const SurfacePoint& point, const SurfaceLayers& layers, Shading shading, Vec3 toEye);

    /// The classic models are Lambert's here, and `unlit` is black.
    Reflection toward(Vec3 toLight) const;

    /// The classic models by their own formulas.
    Reflection classicToward(Vec3 toLight) const;

    Bounce sample(double lobe, Vec2 u) const;

    /// Of the light that meets the surface.
    Vec3 transmitted() const { return transmitted_; }

    /// Roughly, of the light that it reflects: the share that is spread too widely to be an image.
    double roughShare() const;

    /// It is solid or frosted glass, or water.
    bool bends() const { return odds_[Glass] > 0; }

    bool takesLightFromBehind() const { return bends() || odds_[Back] > 0; }

private:
    enum Lobe : std::uint8_t { Glossy, Coat, Glass, Back, Front, LobeCount };

    void addPbr(const SurfaceLayers& layers);
    Vec3 fresnelAt(double cosine) const;

    /// Of a dielectric or a metal alone, under any film. A blend of the two has no index for a film to lie on.
    Vec3 filmedAt(double cosine, Vec3 reflectance, double grazing) const;

    /// What the reflections leave of light at this angle.
    double enteringAt(double cosine) const;

    /// The GGX lobe, with what several facets of a metal scatter.
    Vec3 glossyToward(Vec3 light) const;

    /// A frosted pane's lobe is a white metal's, mirrored.
    Vec3 frostedToward(Vec3 light) const;

    const SurfacePoint& point_;
    Shading shading_;
    Vec3 toEye_;
    glm::dmat3 frame_{1};
    Vec3 eye_{0, 0, 1};  ///< In that frame.
    Vec3 diffuse_{0}, back_{0}, transmitted_{0}, mirror_{0}, reflectance_{0};
    Vec3 multiple_{0};  ///< The lobe of light that meets several facets of a metal, without its factor for the light.
    double grazing_ = 0, roughness_ = 1;
    Ggx ggx_{Vec2(1)};
    Vec2 plain_{0};  ///< A dielectric's largest F0, and its F90.
    double meanEntering_ = 1, eyeCover_ = 0;
    double iridescence_ = 0, filmThickness_ = 0, metallic_ = 0;
    Vec3 plainColor_{0}, metalColor_{0};
    double glassShare_ = 0;
    Vec3 glassColor_{0};
    std::optional<Coatings> coatings_;
    std::optional<Dielectric> dielectric_;
    std::array<double, LobeCount> odds_{};  ///< With which sample() picks each.
};

}  // namespace airlight::reference
