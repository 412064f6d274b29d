// What lies over a surface: a clear coat, the sheen of fibres, and a thin film.
#pragma once

#include "reference/microfacet.h"
#include "trace/surface_point.h"

namespace airlight::reference {

/// The Fresnel term of a film over a base whose reflectance at normal incidence is `base`. `thickness` is in
/// nanometres.
Vec3 thinFilmFresnel(double cosine, Vec3 base, double index, double thickness);

/// The coat and the sheen. All that they reflect is kept from what lies under them.
class Coatings {
public:
    Coatings(const SurfaceLayers& layers, Vec3 normal, Vec3 toEye);

    /// The share of light at this angle that they reflect.
    double coverAt(double cosine) const;

    /// Luminance for each lux.
    Vec3 toward(Vec3 toLight) const;

    double coatAlbedo() const { return coatAlbedoAt(eyeCosine_); }
    Vec3 sampleCoat(Vec2 u) const;
    double coatDensityToward(Vec3 toLight) const;

private:
    double coatAlbedoAt(double cosine) const;

    SurfaceLayers layers_;
    Vec3 normal_, toEye_;
    double eyeCosine_;
    glm::dmat3 coatFrame_;
    Ggx coat_;
};

}  // namespace airlight::reference
