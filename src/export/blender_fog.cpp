#include <fmt/format.h>
#include "export/blender.h"

namespace airlight::exporting {

namespace {

/// From `low` up, along the fog's normal. The density between two of them is about even.
std::vector<double> faceHeightsOf(const Fog& fog, double low) {
    std::vector<double> heights{low};
    const auto addRamp = [&](double from, double to) {
        constexpr int steps = 12;
        for (int i = 0; i <= steps; ++i) heights.push_back(glm::mix(from, to, 1.0 * i / steps));
    };
    if (fog.kind == FogKind::Height) {
        // Finely where most of the fog over the ground lies.
        for (const double scales : {0.0, 1.5, 4.5}) {
            addRamp(glm::max(fog.height, low) + (scales * fog.scaleHeight),
                    glm::max(fog.height, low) + (((2 * scales) + 1.5) * fog.scaleHeight));
        }
    } else if (fog.kind == FogKind::HalfSpace) {
        addRamp(fog.height - fog.ramp, fog.height);
    } else {
        for (const double face : {fog.bottom, fog.top}) addRamp(face - fog.softness, face + fog.softness);
    }
    std::erase_if(heights, [&](double height) { return height < low; });
    std::ranges::sort(heights);
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
    return heights;
}

/// Cycles traces an even volume exactly, and marches any other in steps that kilometres of fog would exhaust.
Json slabsOf(const PlacedFog& fog, const Lighting& lighting, int number) {
    const Vec3 up = fog.kind == FogKind::HalfSpace ? glm::normalize(fog.normal) : Vec3(0, 1, 0);
    const Vec3 east = glm::normalize(glm::cross(up, std::abs(up.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    const Vec3 foot = lighting.site() - up * glm::dot(lighting.site(), up);
    // Faces that coincide confuse Cycles, so each fog's are a little apart from the others'.
    const double apart = 1 + (0.013 * number);
    const double reach =
        apart * glm::min((30 * visibilityOf(fog)) + (2 * lighting.flatScene.bounds.farthestFrom(lighting.eye.position)),
                         fogReach / 4);
    const std::vector<double> heights =
        faceHeightsOf(fog, lighting.scene.ground.enabled && up.y == 1 ? lighting.floor - (0.02 * apart) : -reach);

    Json slabs = Json::array();
    for (std::size_t i = 1; i < heights.size(); ++i) {
        constexpr int looks = 16;
        double extinction = 0;
        for (int look = 0; look < looks; ++look) {
            extinction +=
                fog.smoothExtinctionAt(foot + up * glm::mix(heights[i - 1], heights[i], (look + 0.5) / looks)) / looks;
        }
        const double whole = heights[i] - heights[i - 1], thickness = whole - glm::min(0.004 * apart * whole, 0.02);
        const glm::dmat3 edges(2 * reach * east, thickness * up, 2 * reach * glm::cross(east, up));
        if (extinction > 0) {
            slabs.push_back({{"placement", columnsOf(edges, foot + up * (heights[i] - (whole / 2)))},
                             {"extinction", extinction * whole / thickness}});
        }
    }
    return slabs;
}

}  // namespace

Json blenderFogsOf(const Lighting& lighting, std::set<std::string>& lost) {
    Json fogs = Json::array();
    int volumes = 0;
    for (const PlacedFog& fog : lighting.fogs) {
        Json keys{{"name", fog.name.empty() ? "Fog" : fog.name},
                  {"albedo", listOf(toVector(fog.albedo))},
                  {"anisotropy", fog.anisotropy},
                  {"emission", listOf(toVector(fog.emission))}};
        volumes += fog.kind == FogKind::Volume ? 1 : 0;
        if (fog.kind != FogKind::Volume) {
            keys["boxes"] = slabsOf(fog, lighting, static_cast<int>(fogs.size()));
            if (fog.noise) lost.emplace("noise in fog that is not a volume");
        } else if (fog.texture || fog.noise || fog.softness > 0 || fog.shape != VolumeShape::Box) {
            keys.update({{"vdb", fmt::format("volume-{}.vdb", volumes)}, {"extinction", fullExtinction(fog)}});
        } else {
            keys["boxes"] =
                Json::array({{{"placement", columnsOf(fog.worldFromBox)}, {"extinction", fullExtinction(fog)}}});
        }
        fogs.push_back(keys);
    }
    return fogs;
}

}  // namespace airlight::exporting
