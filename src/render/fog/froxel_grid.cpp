#include "render/fog/froxel_grid.h"

#include <algorithm>
#include <cmath>

#include "render/lights/lamps.h"

namespace airlight {
namespace {

/// The things in and round which the fog's light has detail.
struct Subjects {
    Bounds all;
    double smallestReach = infinity;
};

Subjects subjectsOf(const FrameParams& params) {
    Subjects subjects;
    const auto add = [&](const Bounds& box) {
        if (box.empty()) return;
        subjects.all.add(box);
        subjects.smallestReach = glm::min(subjects.smallestReach, box.farthestFrom(params.viewpoint.position));
    };
    add(params.bounds);
    add(params.meshBounds);
    Bounds lamps;
    for (const Light& lamp : params.lamps) {
        if (glowsInFog(lamp)) lamps.add(lamp.position);
    }
    // A lamp's glow matters for about as far again as the lamp is away.
    const double glow = lamps.empty() ? 0 : lamps.farthestFrom(params.viewpoint.position) / 2;
    if (!lamps.empty() && subjects.all.farthestFrom(params.viewpoint.position) < 2 * glow)
        add({lamps.low - glow, lamps.high + glow});
    Bounds volumes;
    for (const PlacedFog& fog : params.fogs) {
        if (fog.kind == FogKind::Volume && (fog.texture || fog.noise || params.bounds.empty()))
            volumes.add(fog.bounds());
    }
    add(volumes);
    return subjects;
}

/// Past a hundred lamps the cores shrink, so that together they cover about as much of the picture.
float coreCellsOf(const FrameParams& params) {
    const auto glowing = static_cast<float>(std::ranges::count_if(params.lamps, glowsInFog));
    return std::clamp(40 / std::sqrt(glowing + 1), params.quality.leastCoreCells, 4.0F);
}

}  // namespace

shared::FroxelGridData froxelGridOf(const FrameParams& params) {
    const QualitySettings& quality = params.quality;
    const auto [width, height] = params.size;
    // The rows are for 16:9; other shapes keep its number of columns.
    const double cellSide = glm::max(std::sqrt(width * 9.0 * height / 16) / quality.froxelRows, 1.0);

    const Vec3 eye = params.viewpoint.position;
    const auto [subjects, smallestReach] = subjectsOf(params);
    const double end = params.reach() + params.viewpoint.cornerReach();
    const double sceneEnd = subjects.empty() ? end : glm::clamp(subjects.farthestFrom(eye), 1e-3, end);
    const double scale =
        subjects.empty() ? end / 1e4
                         : glm::max(glm::clamp(smallestReach, sceneEnd / 100, sceneEnd) / 30, subjects.distanceTo(eye));
    // Small, far subjects must not take all the fine slices from a fog that lies everywhere.
    const bool unbounded = !params.fogs.empty() && params.fogs.front().kind != FogKind::Volume;
    const double fineEnd = glm::clamp(unbounded ? 15 * scale : 0, sceneEnd, glm::max(end, sceneEnd));
    const double nearGrowth = std::log2(1 + (params.froxelRange * fineEnd / scale));
    // A scene of many scales, such as a village among mountains, gets more slices.
    const int slabs =
        static_cast<int>(quality.nearSlices * glm::clamp(nearGrowth / 6, 1.0, 2.0)) / shared::slicesPerSlab;
    const int nearSlices = slabs * shared::slicesPerSlab;
    // Clouds cast shafts a long way off.
    const int farSlices = quality.farSlices * (params.clouds.empty() ? 1 : 2);
    const double leftToGrow = std::log2(1 + (end / scale)) - (nearGrowth / nearSlices * (nearSlices + farSlices));
    const int clusterSide = 8 * static_cast<int>(std::ceil(std::sqrt(width * 9.0 * height / 16) / 24 / 8));
    return {.cells = glm::ceil(glm::dvec2(width, height) / cellSide - 1e-6) + 1.0,
            .nearSlices = static_cast<float>(nearSlices),
            .farSlices = static_cast<float>(farSlices),
            .scale = static_cast<float>(scale),
            .nearGrowth = static_cast<float>(nearGrowth / nearSlices),
            .farGrowth = static_cast<float>(glm::max(leftToGrow, 0.0) / (farSlices * farSlices)),
            .shadowTaps = quality.shadowTaps,
            .cellSide = static_cast<float>(cellSide),
            .mostSteps = quality.stepsPerSlice,
            .blur = quality.noiseBlur,
            .range = static_cast<float>(end),
            .coreCells = coreCellsOf(params),
            .clusterSide = clusterSide,
            .clustersAcross = (width + clusterSide - 1) / clusterSide};
}

}  // namespace airlight
