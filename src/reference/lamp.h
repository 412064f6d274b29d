// A light that is not parallel, ready to be asked what it sends where.
#pragma once

#include <airlight/area_light.h>

#include "assets/library.h"

namespace airlight::reference {

class Lamp {
public:
    Lamp(const Light& settled, AssetLibrary& library);

    /// Candela, with its colour.
    Vec3 intensityToward(Vec3 outward) const;

    /// Lux for each candela.
    double falloffAt(double distance) const;

    /// What its range leaves at a point.
    double windowAt(Vec3 point) const;

    Light light;
    Vec3 strength;
    std::optional<AreaLight> shape;
    Vec3 radiance{0};  ///< Of that shape.

private:
    double profileToward(Vec3 outward) const;

    glm::dmat3 basis_{1};
    double innerCosine_, outerCosine_;
    std::shared_ptr<const LightProfile> profile_;
};

}  // namespace airlight::reference
