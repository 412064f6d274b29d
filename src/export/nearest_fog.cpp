#include "export/nearest_fog.h"

#include <algorithm>

namespace airlight::exporting {

std::optional<NearestFog> nearestFogOf(const Lighting& lighting, std::vector<std::string>& lost) {
    std::vector<PlacedFog> fogs = lighting.fogs;
    if (std::erase_if(fogs, [](const Fog& fog) { return fog.kind == FogKind::Volume; }) > 0)
        lost.emplace_back("fog volumes, which are in volumes.json");
    if (std::ranges::any_of(fogs, [](const Fog& fog) { return fog.noise.has_value(); }))
        lost.emplace_back("the fog's noise and wind");
    if (std::ranges::any_of(fogs, [](const Fog& fog) { return fog.emission != Color::grey(0); }))
        lost.emplace_back("the fog's emission");
    if (lighting.scene.classicFog && !lighting.scene.classicFog->hidden) lost.emplace_back("classic fog");
    if (fogs.empty()) return std::nullopt;
    if (const Fog& only = fogs.front(); fogs.size() == 1 && only.kind == FogKind::Height)
        return NearestFog{fullExtinction(only), only.height, only.scaleHeight, toVector(only.albedo), only.anisotropy};

    lost.emplace_back("the fog's shape, which becomes one exponential of the same depth and mean height");
    constexpr int steps = 20'000;
    NearestFog sum{0, lighting.floor, 0, Vec3(0), 0};
    for (int i = 0; i < steps; ++i) {
        const double root = (i + 0.5) / steps;
        const double rise = fogReach * root * root * root;
        for (const PlacedFog& fog : fogs) {
            const double depth =
                fog.smoothExtinctionAt({lighting.eye.position.x, lighting.floor + rise, lighting.eye.position.z}) * 3 *
                rise / root / steps;
            sum = {sum.extinction + depth, sum.height, sum.scaleHeight + (depth * rise),
                   sum.albedo + depth * toVector(fog.albedo), sum.anisotropy + (depth * fog.anisotropy)};
        }
    }
    const double depth = sum.extinction;
    if (depth == 0) return std::nullopt;
    return NearestFog{depth * depth / sum.scaleHeight, sum.height, sum.scaleHeight / depth, sum.albedo / depth,
                      sum.anisotropy / depth};
}

}  // namespace airlight::exporting
