#include "reference/lamp.h"

#include "reference/directions.h"
#include "scene/illumination.h"

namespace airlight::reference {

Lamp::Lamp(const Light& settled, AssetLibrary& library)
    : light(settled),
      strength(strengthOf(settled)),
      innerCosine_(std::cos(glm::radians(settled.innerAngle))),
      outerCosine_(std::cos(glm::radians(settled.outerAngle))),
      profile_(settled.ies.empty() ? nullptr : library.profile(settled.ies)) {
    if (profile_ || light.kind == LightKind::Spot) basis_ = profileFrameOf(light);
    if (!hasArea(light)) return;
    shape.emplace(light);
    radiance = radianceOf(light);
}

double Lamp::windowAt(Vec3 point) const {
    return glm::max(1 - squared(squared(glm::distance(point, light.position) / light.range.value_or(infinity))), 0.0);
}

double Lamp::profileToward(Vec3 outward) const {
    const Vec3 local = outward * basis_;
    const double round = glm::fract(std::atan2(local.y, local.x) / (2 * pi));
    const Vec2 place = Vec2(std::acos(glm::clamp(local.z, -1.0, 1.0)) / pi, round) *
                       (Vec2(LightProfile::columns, LightProfile::rows) - 1.000001);
    const glm::vec2 share = glm::fract(place);
    const float* low =
        &profile_->shares[(static_cast<int>(place.y) * LightProfile::columns) + static_cast<int>(place.x)];
    const float* high = low + LightProfile::columns;
    return glm::mix(glm::mix(low[0], low[1], share.x), glm::mix(high[0], high[1], share.x), share.y);
}

Vec3 Lamp::intensityToward(Vec3 outward) const {
    if (profile_) return strength * profileToward(outward);
    if (light.kind != LightKind::Spot) return strength;
    const double cosine = glm::dot(outward, basis_[2]);
    if (light.spotExponent) return strength * (cosine > 0 ? std::pow(cosine, *light.spotExponent) : 0);
    return strength *
           squared(glm::clamp((cosine - outerCosine_) / glm::max(innerCosine_ - outerCosine_, 0.001), 0.0, 1.0));
}

double Lamp::falloffAt(double distance) const {
    const double d = glm::max(distance, glm::max(light.radius, 1e-6));
    const double inRange = d / light.range.value_or(infinity);
    if (inRange > 1) return 0;
    return light.attenuation ? 1 / glm::dot(*light.attenuation, Vec3(1, d, d * d))
                             : (1 - squared(squared(inRange))) / (d * d);
}

}  // namespace airlight::reference
