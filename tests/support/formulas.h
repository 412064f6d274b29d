// The shading formulas, written straight from their definitions, for tests to hold the renderer against.
#pragma once

#include <airlight/scene.h>

namespace airlight::test {

/// glTF's, about a normal of +Y.
double specularLobe(Vec3 toEye, Vec3 toLight, double roughness, double reflectance);

/// That lobe's albedo.
double integratedAlbedo(double cosine, double roughness, double reflectance);

struct Arrival {
    Vec3 toLight;
    double lux;      ///< On a facing surface.
    double ambient;  ///< The intensity that the light's ambient colour multiplies.
};

Arrival arrivalOf(const Light& light, Vec3 point);

}  // namespace airlight::test
