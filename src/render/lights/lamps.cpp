#include "render/lights/lamps.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace airlight {
namespace {

shared::LampData dataOf(const Light& light, const Setting& setting) {
    shared::LampData lamp{.position = setting.relative(light.position),
                          .inverseRangeSquared = light.range ? static_cast<float>(std::pow(*light.range, -2)) : 0,
                          .intensity = strengthOf(light),
                          .radius = static_cast<float>(light.radius),
                          .coneOffset = 1,
                          .fogGain = glowsInFog(light) ? static_cast<float>(light.fogGain) : 0,
                          .shadowLayer = -1,
                          .attenuation = light.attenuation.value_or(Vec3(0)),
                          .conePower = static_cast<float>(light.spotExponent.value_or(2)),
                          .ambient = {toVector(light.ambient), 0},
                          .diffuse = {toVector(light.diffuse), 0},
                          .specular = {toVector(light.specular), 0}};
    if (!light.ies.empty()) {
        const glm::dmat3 frame = profileFrameOf(light);
        lamp.nadir = frame[2];
        lamp.profileLayer =
            static_cast<float>(std::distance(setting.profiles.begin(), setting.profiles.find(light.ies)));
        lamp.firstPlane = {frame[0], 0};
    } else if (light.kind == LightKind::Spot && light.spotExponent) {
        lamp.coneAxis = -glm::normalize(light.direction);
        lamp.coneOffset = 0;
    } else if (light.kind == LightKind::Spot) {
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

static_assert(sizeof(shared::LampData) == shared::lampColumns * sizeof(glm::vec4));

struct HostLampRow {
    shared::LampData lamp;
    std::array<shared::HostFaceData, 6> faces;
};

std::vector<HostLampRow> withHostFaces(const std::vector<shared::LampData>& lamps, const LampMaps& maps) {
    std::vector<HostLampRow> rows(lamps.size());
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        rows[i].lamp = lamps[i];
        rows[i].lamp.shadowLayer = maps.ofHost[i].empty() ? -1 : 0;
        rows[i].lamp.shadowRight.x = maps.ofHost[i].size() == 1 ? 1 : 0;
        std::ranges::copy(maps.ofHost[i], rows[i].faces.begin());
    }
    return rows;
}

}  // namespace

void LampTable::uploadProfiles(const Frame& frame) {
    const auto& profiles = frame.setting.profiles;
    std::vector<float> shares;
    for (const auto& entry : profiles)
        shares.insert(shares.end(), entry.second->shares.begin(), entry.second->shares.end());
    const gpu::ImageSpec spec{LightProfile::columns, LightProfile::rows, static_cast<int>(profiles.size()),
                              gpu::ImageShape::Array, VK_FORMAT_R32_SFLOAT};
    frame.recorder.fill(profiles_, profiles.empty() ? gpu::ImageSpec{1, 1, 1, spec.shape, spec.format} : spec, shares);
}

void LampTable::record(const Frame& frame, const LampMaps& maps) {
    if (frame.sample > 0) return;
    if (uploaded_.changedTo(frame.setting.profiles)) uploadProfiles(frame);
    std::vector<shared::LampData> rows;
    for (const Light& light : frame.setting.lamps) rows.push_back(dataOf(light, frame.setting));
    for (std::size_t layer = 0; layer < maps.faces.size(); ++layer) {
        const LampFace& face = maps.faces[layer];
        shared::LampData& row = rows[face.lamp];
        if (row.shadowLayer >= 0) continue;
        row.shadowRight = face.ofCube ? Vec3(0) : face.right;
        row.shadowLayer = static_cast<float>(layer);
        row.shadowZoom = static_cast<float>(face.zoom);
        row.shadowNear = static_cast<float>(face.near);
    }
    const int height = std::max(static_cast<int>(rows.size()), 1);
    if (maps.ofHost.empty()) return frame.recorder.fill(table_, {shared::lampColumns, height}, rows);
    frame.recorder.fill(table_, {sizeof(HostLampRow) / sizeof(glm::vec4), height}, withHostFaces(rows, maps));
}

}  // namespace airlight
