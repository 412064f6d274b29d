#include "render/lights/lamps.h"

#include <cmath>

#include "render/lights/lamp_data.h"
#include "render/lights/lamp_maps.h"

namespace airlight {
namespace {

shared::LampData dataOf(const Light& light, const Setting& setting) {
    shared::LampData lamp{.position = setting.relative(light.position),
                          .inverseRangeSquared = light.range ? static_cast<float>(std::pow(*light.range, -2)) : 0,
                          .intensity = strengthOf(light),
                          .radius = static_cast<float>(light.radius),
                          .coneOffset = 1,
                          .fogGain = glowsInFog(light) ? static_cast<float>(light.fogGain) : 0,
                          .shadowLayer = -1};
    if (light.kind == LightKind::Spot) {
        const double outer = std::cos(glm::radians(light.outerAngle));
        const double steepness = 1 / glm::max(0.001, std::cos(glm::radians(light.innerAngle)) - outer);
        lamp.coneAxis = -glm::normalize(light.direction) * steepness;
        lamp.coneOffset = static_cast<float>(-outer * steepness);
    } else if (light.kind == LightKind::Directional) {
        lamp.position = -glm::normalize(light.direction);
        lamp.inverseRangeSquared = -1;
    }
    return lamp;
}

}  // namespace

void LampTable::record(const Frame& frame) {
    if (frame.sample > 0) return;
    std::vector<shared::LampData> rows;
    for (const Light& light : frame.setting.lamps) rows.push_back(dataOf(light, frame.setting));
    const LampMaps maps = lampMapsOf(frame.setting);
    for (std::size_t layer = 0; layer < maps.faces.size(); ++layer) {
        const LampFace& face = maps.faces[layer];
        shared::LampData& row = rows[face.lamp];
        if (row.shadowLayer >= 0) continue;
        row.shadowRight = face.ofCube ? Vec3(0) : face.right;
        row.shadowLayer = static_cast<float>(layer);
        row.shadowZoom = static_cast<float>(face.zoom);
        row.shadowNear = static_cast<float>(face.near);
    }
    const int width = sizeof(shared::LampData) / sizeof(glm::vec4);
    frame.recorder.fill(table_, {width, std::max(static_cast<int>(rows.size()), 1)}, rows);
}

}  // namespace airlight
