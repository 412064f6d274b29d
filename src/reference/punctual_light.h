// A point or spot light, ready to be asked what it sends where.
#pragma once

#include "assets/library.h"

namespace airlight::reference {

class PunctualLight {
public:
    PunctualLight(const Light& settled, AssetLibrary& library);

    /// Candela, with its colour.
    Vec3 intensityToward(Vec3 outward) const;

    /// Lux for each candela.
    double falloffAt(double distance) const;

    Light light;
    Vec3 strength;

private:
    double profileToward(Vec3 outward) const;

    glm::dmat3 basis_{1};
    double innerCosine_, outerCosine_;
    std::shared_ptr<const LightProfile> profile_;
};

}  // namespace airlight::reference
