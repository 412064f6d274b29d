#include "render/fog/fog_encoding.h"

#include <algorithm>
#include <cmath>

#include "core/limits.h"
#include "render/fog/fog_column.h"
#include "scene/fog_density.h"

namespace airlight {
namespace {

static_assert(limits::fogs == shared::maxFogs);

int kindOf(const Fog& fog) {
    switch (fog.kind) {
        case FogKind::Height: return shared::heightFog;
        case FogKind::HalfSpace: return shared::halfSpaceFog;
        case FogKind::Layer: return shared::layerFog;
        case FogKind::Volume: break;
    }
    return fog.shape == VolumeShape::Box ? shared::boxFog : shared::ellipsoidFog;
}

shared::FogData dataOf(const Fog& fog, const Setting& setting) {
    const auto plane = [&](Vec3 normal, Vec3 through) {
        return glm::vec4(normal, glm::dot(normal, setting.viewpoint.position - through));
    };
    const Vec3 up(0, 1, 0);
    shared::FogData data{};
    double falloff = fog.softness;
    double extinction = fullExtinction(fog);
    switch (fog.kind) {
        case FogKind::Height:
            data.planes[0] = plane(up, up * fog.height);
            falloff = fog.scaleHeight;
            break;
        case FogKind::HalfSpace:
            data.planes[0] = plane(glm::normalize(fog.normal), up * fog.height);
            falloff = fog.ramp;
            break;
        case FogKind::Layer:
            data.planes[0] = plane(up, up * fog.top);
            data.halfSize.x = static_cast<float>(fog.top - fog.bottom);
            break;
        case FogKind::Volume:
            for (int axis = 0; axis < 3; ++axis)
                data.planes[axis] = plane(rotationFromDegrees(fog.rotation)[axis], fog.position);
            data.halfSize = fog.size / 2.0;
            falloff = softRim(fog);
            if (falloff > 0) extinction *= falloff / fog.softness;
    }
    data.falloff = static_cast<float>(falloff);
    data.albedo = toVector(fog.albedo);
    data.anisotropy = static_cast<float>(fog.anisotropy);
    data.emission = toVector(fog.emission);
    data.extinction = static_cast<float>(extinction);
    data.kind = kindOf(fog);
    data.forwardShare = static_cast<float>(forwardShare(fog, setting));
    return data;
}

struct FroxelBudget {
    int rows, nearSlices, farSlices, shadowTaps;
};

FroxelBudget budgetOf(const Setting& setting) {
    const int rows = std::clamp(setting.size.height / 8, 90, 135);
    switch (setting.quality) {
        case Quality::Draft: return {45, 26, 6, 2};
        case Quality::Realtime: return {rows, 52, 12, 2};
        case Quality::Final: break;
    }
    return {rows * 4 / 3, 52, 12, 2};
}

}  // namespace

int fogKindsOf(const std::vector<Fog>& fogs) {
    int kinds = 0;
    for (const Fog& fog : fogs) {
        kinds |= kindOf(fog) | (fog.kind == FogKind::Volume && fog.softness > 0 ? shared::softVolumeFog : 0);
    }
    return kinds;
}

std::vector<shared::FogData> fogDataOf(const Setting& setting) {
    std::vector<shared::FogData> data(shared::maxFogs);
    std::ranges::transform(setting.fogs, data.begin(), [&](const Fog& fog) { return dataOf(fog, setting); });
    return data;
}

shared::ClassicFogData classicFogDataOf(const Setting& setting) {
    const ClassicFog fog = setting.classicFog.value_or(ClassicFog{});
    const auto single = [](double value) { return static_cast<float>(value); };
    return {.color = toVector(fog.color),
            .luminance = single(fog.luminance.value_or(-1)),
            .mode = static_cast<int>(fog.mode),
            .density = single(fog.density),
            .start = single(fog.start),
            .end = single(fog.end),
            .distanceWeight = fog.distance ? 1.0F : 0.0F,
            .radial = fog.radial ? 1.0F : 0.0F,
            .startDistance = single(fog.startDistance),
            .height = single(fog.height - setting.viewpoint.position.y),
            .heightDensity = single(fog.heightDensity),
            .sky = fog.sky ? 1.0F : 0.0F};
}

shared::FroxelGridData froxelGridOf(const Setting& setting) {
    const FroxelBudget budget = budgetOf(setting);
    const auto [width, height] = setting.size;
    // The budget is for 16:9; other shapes keep its number of columns.
    const double cellSide = glm::max(std::sqrt(width * 9.0 * height / 16) / budget.rows, 1.0);

    const Vec3 eye = setting.viewpoint.position;
    const double end = setting.reach() + glm::length(setting.viewpoint.halfExtent());
    const double sceneEnd = setting.bounds.empty() ? end : glm::clamp(setting.bounds.farthestFrom(eye), 1e-3, end);
    double scale = glm::max(sceneEnd / 100, setting.bounds.empty() ? 0 : setting.bounds.distanceTo(eye));
    if (setting.bounds.empty()) scale /= 100;
    const double nearGrowth = std::log2(1 + (sceneEnd / scale));
    return {
        .cells = glm::ceil(glm::dvec2(width, height) / cellSide - 1e-6),
        .nearSlices = static_cast<float>(budget.nearSlices),
        .farSlices = static_cast<float>(budget.farSlices),
        .scale = static_cast<float>(scale),
        .nearGrowth = static_cast<float>(nearGrowth / budget.nearSlices),
        .farGrowth = static_cast<float>(glm::max(std::log2(1 + (end / scale)) - nearGrowth, 1e-2) / budget.farSlices),
        .shadowTaps = budget.shadowTaps};
}

}  // namespace airlight
