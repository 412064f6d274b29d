#include "render/lights/lamps.h"

#include <cmath>

namespace airlight {

std::vector<shared::LampData> lampDataOf(const Illumination& lights, const Setting& setting) {
    std::vector<shared::LampData> data;
    for (const Light& light : lights.lamps) {
        shared::LampData lamp{.position = setting.relative(light.position),
                              .inverseRangeSquared = light.range ? static_cast<float>(std::pow(*light.range, -2)) : 0,
                              .intensity = strengthOf(light),
                              .radius = static_cast<float>(light.radius),
                              .coneOffset = 1};
        if (light.kind == LightKind::Spot) {
            const double outer = std::cos(glm::radians(light.outerAngle));
            const double steepness = 1 / glm::max(0.001, std::cos(glm::radians(light.innerAngle)) - outer);
            lamp.coneAxis = -glm::normalize(light.direction) * steepness;
            lamp.coneOffset = static_cast<float>(-outer * steepness);
        }
        data.push_back(lamp);
    }
    for (std::size_t i = setting.beams.size(); i < lights.beams.size(); ++i) {
        data.push_back({.position = lights.beams[i].toLight,
                        .inverseRangeSquared = -1,
                        .intensity = lights.beams[i].illuminance,
                        .coneOffset = 1});
    }
    return data;
}

}  // namespace airlight
