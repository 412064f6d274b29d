#include "render/shadows/terrain_shadows.h"

#include <algorithm>

#include "render/shadows/sweep_data.h"
#include "shaders/terrain_sweep_comp.h"

namespace airlight {
namespace {

constexpr int rowsPerGroup = 64;

int sideFor(const PlacedTerrain& terrain, const QualitySettings& quality) {
    const glm::ivec2 samples = terrain.field->heights.size;
    const int enough = ((std::max(samples.x, samples.y) * 3 / 2 / rowsPerGroup) + 1) * rowsPerGroup;
    return std::min(quality.terrainSweepSide, enough);
}

/// Level axes that span the terrain: `away` from the light, and `across` it.
struct SweepAxes {
    Vec3 away, across, up;
};

SweepAxes axesOf(Vec3 toLight, Vec3 size, int side) {
    const double level = std::hypot(toLight.x, toLight.z);
    const Vec3 away = level > 1e-9 ? Vec3(-toLight.x, 0, -toLight.z) / level : Vec3(1, 0, 0);
    const Vec3 across(-away.z, 0, away.x);
    // A rim of empty texels is what points beyond the terrain read.
    const auto spanning = [&](Vec3 axis) { return axis * glm::dot(glm::abs(axis), size) * (side / (side - 4.0)); };
    return {spanning(away), spanning(across), away * toLight.y + Vec3(0, level, 0)};
}

}  // namespace

gpu::ImageId addTerrainShadows(const PassContext& context, const TerrainStore& terrain,
                               std::span<const std::optional<Vec3>> toLights, std::span<shared::CascadeData> cascades) {
    const std::optional<PlacedTerrain>& placed = terrain.placed();
    const int side = sideFor(*placed, context.params.quality);
    const gpu::ImageId sweeps =
        context.graph.image("terrain sweeps", {.width = side,
                                               .height = side,
                                               .depth = std::max(static_cast<int>(toLights.size()), 1),
                                               .shape = gpu::ImageShape::Array,
                                               .writtenByLayer = VK_TRUE});
    const Vec3 size = placed->bounds.size();
    const Vec3 eye = context.params.viewpoint.position - Vec3(0, placed->bounds.low.y, 0);
    const auto uvPlane = [&](Vec3 axis) {
        return glm::dvec4(axis, glm::dot(axis, eye)) / glm::dot(axis, axis) + glm::dvec4(0, 0, 0, 0.5);
    };
    for (int beam = 0; beam < std::ssize(toLights); ++beam) {
        const std::optional<Vec3>& toLight = toLights[beam];
        shared::CascadeData& data = cascades[beam];
        data.sweepLayer = toLight ? static_cast<float>(beam) : -1;
        if (!toLight) continue;
        const auto [away, across, up] = axesOf(*toLight * placed->axes, size, side);
        data.sweepU = uvPlane(placed->axes * away);
        data.sweepV = uvPlane(placed->axes * across);
        data.sweepUp = {placed->axes * up, glm::dot(placed->axes * up, eye)};
        data.sweepLength = static_cast<float>(glm::length(away));
        const shared::SweepData sweep{{away.x / size.x, away.z / size.z},
                                      {across.x / size.x, across.z / size.z},
                                      static_cast<float>(glm::dot(up, away)),
                                      static_cast<float>(up.y * size.y),
                                      beam};
        context.graph.compute(
            shaders::terrain_sweep_comp,
            {gpu::uniforms(0, sweep), gpu::sampled(1, terrain.heights()), gpu::target(2, sweeps.at(beam))},
            {side / 8, 8});
    }
    return sweeps;
}

}  // namespace airlight
