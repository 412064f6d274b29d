#include "render/fog/froxel_grid.h"

#include <algorithm>
#include <cmath>

#include "render/lights/lamps.h"

namespace airlight {
namespace {

struct Budget {
    int rows, nearSlices, farSlices, shadowTaps, mostSteps;
    float blur;
};

Budget budgetOf(const Setting& setting) {
    switch (setting.quality) {
        case Quality::Draft: return {std::clamp(setting.size.height / 8, 26, 45), 20, 8, 2, 2, 1};
        case Quality::Realtime: return {std::clamp(setting.size.height * 3 / 40, 54, 135), 44, 12, 2, 3, 0.7F};
        default: break;
    }
    const bool thrifty = setting.samplesPerLighting > 1;
    return {std::clamp(setting.size.height / 8, thrifty ? 90 : 120, 180), 52, 12, 2, 16, 0.2F};
}

/// The things in and round which the fog's light has detail.
struct Subjects {
    Bounds all;
    double smallestReach = infinity;
};

Subjects subjectsOf(const Setting& setting) {
    Subjects subjects;
    const auto add = [&](const Bounds& box) {
        if (box.empty()) return;
        subjects.all.add(box);
        subjects.smallestReach = glm::min(subjects.smallestReach, box.farthestFrom(setting.viewpoint.position));
    };
    add(setting.bounds);
    add(setting.meshBounds);
    Bounds lamps;
    for (const Light& lamp : setting.lamps) {
        if (glowsInFog(lamp)) lamps.add(lamp.position);
    }
    // A lamp's glow matters for about as far again as the lamp is away.
    const double glow = lamps.empty() ? 0 : lamps.farthestFrom(setting.viewpoint.position) / 2;
    if (!lamps.empty() && subjects.all.farthestFrom(setting.viewpoint.position) < 2 * glow)
        add({lamps.low - glow, lamps.high + glow});
    Bounds volumes;
    for (const PlacedFog& fog : setting.fogs) {
        if (fog.kind == FogKind::Volume && (fog.texture || fog.noise || setting.bounds.empty()))
            volumes.add(fog.bounds());
    }
    add(volumes);
    return subjects;
}

/// Past a hundred lamps the cores shrink, so that together they cover about as much of the picture.
float coreCellsOf(const Setting& setting) {
    const auto glowing = static_cast<float>(std::ranges::count_if(setting.lamps, glowsInFog));
    return std::clamp(40 / std::sqrt(glowing + 1), setting.quality == Quality::Final ? 3.0F : 1.5F, 4.0F);
}

}  // namespace

shared::FroxelGridData froxelGridOf(const Setting& setting) {
    const Budget budget = budgetOf(setting);
    const auto [width, height] = setting.size;
    // The budget is for 16:9; other shapes keep its number of columns.
    const double cellSide = glm::max(std::sqrt(width * 9.0 * height / 16) / budget.rows, 1.0);

    const Vec3 eye = setting.viewpoint.position;
    const auto [subjects, smallestReach] = subjectsOf(setting);
    const double end = setting.reach() + setting.viewpoint.cornerReach();
    const double sceneEnd = subjects.empty() ? end : glm::clamp(subjects.farthestFrom(eye), 1e-3, end);
    const double scale =
        subjects.empty() ? end / 1e4
                         : glm::max(glm::clamp(smallestReach, sceneEnd / 100, sceneEnd) / 30, subjects.distanceTo(eye));
    // Small, far subjects must not take all the fine slices from a fog that lies everywhere.
    const bool unbounded = !setting.fogs.empty() && setting.fogs.front().kind != FogKind::Volume;
    const double fineEnd = glm::clamp(unbounded ? 15 * scale : 0, sceneEnd, glm::max(end, sceneEnd));
    const double nearGrowth = std::log2(1 + (setting.froxelRange * fineEnd / scale));
    // A scene of many scales, such as a village among mountains, gets more slices.
    const int slabs =
        static_cast<int>(budget.nearSlices * glm::clamp(nearGrowth / 6, 1.0, 2.0)) / shared::slicesPerSlab;
    const int nearSlices = slabs * shared::slicesPerSlab;
    const double leftToGrow =
        std::log2(1 + (end / scale)) - (nearGrowth / nearSlices * (nearSlices + budget.farSlices));
    const int clusterSide = 8 * static_cast<int>(std::ceil(std::sqrt(width * 9.0 * height / 16) / 24 / 8));
    const auto lampsOver = [&](int each) { return (static_cast<int>(setting.lamps.size()) + each - 1) / each; };
    return {.cells = glm::ceil(glm::dvec2(width, height) / cellSide - 1e-6) + 1.0,
            .nearSlices = static_cast<float>(nearSlices),
            .farSlices = static_cast<float>(budget.farSlices),
            .scale = static_cast<float>(scale),
            .nearGrowth = static_cast<float>(nearGrowth / nearSlices),
            .farGrowth = static_cast<float>(glm::max(leftToGrow, 0.0) / (budget.farSlices * budget.farSlices)),
            .shadowTaps = budget.shadowTaps,
            .cellSide = static_cast<float>(cellSide),
            .mostSteps = budget.mostSteps,
            .blur = budget.blur,
            .range = static_cast<float>(end),
            .coreCells = coreCellsOf(setting),
            .clusterSide = clusterSide,
            .clustersAcross = (width + clusterSide - 1) / clusterSide,
            .clusterRows = lampsOver(shared::lampsPerGroup) + lampsOver(shared::lampsPerWord)};
}

}  // namespace airlight
