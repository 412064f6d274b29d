#include "render/lights/lamps.h"

#include <airlight/area_light.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace airlight {
namespace {

shared::PunctualLightData dataOf(const Light& light, const FrameParams& params, Vec3 origin) {
    shared::PunctualLightData lamp{
        .position = light.position - origin,
        .inverseRangeSquared = light.range ? static_cast<float>(std::pow(*light.range, -2)) : 0,
        .intensity = strengthOf(light),
        .radius = static_cast<float>(light.radius),
        .coneOffset = 1,
        .fogGain = glowsInFog(light) ? static_cast<float>(light.fogGain) : 0,
        .shadowLayer = light.shadows && !params.bounds.empty() ? shared::tracedShadows : shared::noShadows,
        .attenuation = light.attenuation.value_or(Vec3(0)),
        .conePower = static_cast<float>(light.spotExponent.value_or(2)),
        .ambient = {toVector(light.ambient), 0},
        .diffuse = {toVector(light.diffuse), 0},
        .specular = {toVector(light.specular), 0}};
    if (hasArea(light)) {
        const AreaLight shape(light);
        lamp.halfWidth = shape.axes[0] * shape.half.x;
        lamp.shape =
            shared::rectShape + static_cast<float>(static_cast<int>(light.kind) - static_cast<int>(LightKind::Rect));
        lamp.halfHeight = shape.axes[1] * shape.half.y;
        lamp.area = static_cast<float>(shape.outlineArea());
        lamp.radius = std::sqrt(lamp.area / std::numbers::pi_v<float>);
        lamp.attenuation = {};
        lamp.conePower = 1;
        if (light.kind != LightKind::Tube)
            std::tie(lamp.coneAxis, lamp.coneOffset) = std::pair(glm::vec3(-shape.axes[2]), 0.0F);
    } else if (!light.ies.empty()) {
        const glm::dmat3 frame = profileFrameOf(light);
        lamp.nadir = frame[2];
        lamp.profileLayer = static_cast<float>(std::distance(params.profiles.begin(), params.profiles.find(light.ies)));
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

static_assert(sizeof(shared::PunctualLightData) == shared::lampColumns * sizeof(glm::vec4));

struct HostLampRow {
    shared::PunctualLightData lamp;
    std::array<shared::HostFaceData, 6> faces;
};

std::vector<HostLampRow> withHostFaces(const std::vector<shared::PunctualLightData>& lamps,
                                       std::span<const std::vector<shared::HostFaceData>> faces) {
    std::vector<HostLampRow> rows(lamps.size());
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        rows[i].lamp = lamps[i];
        rows[i].lamp.shadowLayer = faces[i].empty() ? shared::noShadows : 0;
        rows[i].lamp.shadowRight.x = faces[i].size() == 1 ? 1 : 0;
        std::ranges::copy(faces[i], rows[i].faces.begin());
    }
    return rows;
}

gpu::ImageId addProfiles(const PassContext& context) {
    const auto& profiles = context.params.profiles;
    gpu::Graph& graph = context.graph;
    if (profiles.empty()) return graph.blank(gpu::ImageShape::Array);
    const gpu::ImageId image =
        graph.image("lamp profiles", {LightProfile::columns, LightProfile::rows, static_cast<int>(profiles.size()),
                                      gpu::ImageShape::Array, VK_FORMAT_R32_SFLOAT, 0});
    gpu::Version version = 0;
    for (const auto& entry : profiles) version = gpu::versionOf(version, graph.identify(entry.second));
    graph.cached({image}, version, [&] {
        std::vector<float> shares;
        for (const auto& entry : profiles)
            shares.insert(shares.end(), entry.second->shares.begin(), entry.second->shares.end());
        graph.upload(image, gpu::blobOf(shares));
    });
    return image;
}

}  // namespace

std::vector<shared::PunctualLightData> lampDataOf(const FrameParams& params, const LampMaps& maps, Vec3 origin) {
    std::vector<shared::PunctualLightData> rows;
    for (const Light& light : params.lamps) rows.push_back(dataOf(light, params, origin));
    for (std::size_t layer = 0; layer < maps.faces.size(); ++layer) {
        const LampFace& face = maps.faces[layer];
        shared::PunctualLightData& row = rows[face.lamp];
        if (row.shadowLayer >= 0) continue;
        row.shadowRight = face.ofCube ? Vec3(0) : face.right;
        row.shadowLayer = static_cast<float>(layer);
        row.shadowZoom = static_cast<float>(face.zoom);
        row.shadowNear = static_cast<float>(face.near);
    }
    return rows;
}

gpu::Args addLampTable(const PassContext& context, const std::string& name,
                       const std::vector<shared::PunctualLightData>& all, const LampMaps& maps, std::size_t first,
                       std::size_t count) {
    using namespace gpu;
    using namespace shared;
    const std::span group = std::span(all).subspan(first, count);
    const std::vector rows(group.begin(), group.end());
    const int height = std::max(static_cast<int>(count), 1);
    const ImageId table = maps.ofHost.empty()
                              ? context.graph.table(name, {lampColumns, height}, rows)
                              : context.graph.table(name, {sizeof(HostLampRow) / sizeof(glm::vec4), height},
                                                    withHostFaces(rows, std::span(maps.ofHost).subspan(first)));
    const auto isSoft = [](const Light& lamp) { return lamp.shadows && lamp.radius > 0; };
    return {texels(lampsSlot, table),
            sampled(lampProfilesSlot, addProfiles(context)),
            constant(kLamps, (all.empty() ? 0 : 1) + (all.size() > lampsPerWord ? 1 : 0)),
            constant(kMoreLamps, first > 0),
            constant(kLampShadows, maps.anyShadows()),
            constant(kProfiles, !context.params.profiles.empty()),
            constant(kAreaLamps, std::ranges::any_of(context.params.lamps, hasArea)),
            constant(kSoftLamps, std::ranges::any_of(context.params.lamps, isSoft))};
}

}  // namespace airlight
