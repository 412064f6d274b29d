#include "render/lights/lamp_maps.h"

#include <algorithm>
#include <cmath>

namespace airlight {
namespace {

constexpr std::size_t mostTexels = std::size_t{1} << 25U;
constexpr double widestSingleMap = 60;

/// Filter taps at a face's edge must land inside it.
constexpr double filterMargin = 1.04;

std::vector<LampFace> facesOf(const FrameParams& params, std::size_t index) {
    const Light& lamp = params.lamps[index];
    // Whatever lies within the bulb casts no shadow.
    const double near = glm::max(lamp.radius, glm::clamp(params.bounds.radius() / 200, 1e-6, 0.02));
    if (facesNeededBy(lamp) == 1) {
        const glm::dmat3 basis = basisLookingAlong(lamp.direction);
        const double zoom = 1 / (filterMargin * std::tan(glm::radians(lamp.outerAngle)));
        return {{index, false, lamp.position, -basis[2], basis[0], zoom, near}};
    }
    std::vector<LampFace> faces;
    for (const double sign : {1, -1}) {
        const glm::dmat3 axes(1);
        for (int axis = 0; axis < 3; ++axis) {
            faces.push_back(
                {index, true, lamp.position, sign * axes[axis], axes[(axis + 1) % 3], 1 / filterMargin, near});
        }
    }
    return faces;
}

}  // namespace

bool LampMaps::anyShadows() const {
    return !faces.empty() || std::ranges::any_of(ofHost, [](const auto& maps) { return !maps.empty(); });
}

std::size_t facesNeededBy(const Light& lamp) {
    if (!lamp.shadows || lamp.kind == LightKind::Directional) return 0;
    return lamp.kind == LightKind::Spot && !lamp.spotExponent && lamp.outerAngle <= widestSingleMap ? 1 : 6;
}

LampMaps lampMapsOf(const FrameParams& params) {
    LampMaps maps;
    for (std::size_t index = 0; index < params.lamps.size(); ++index) {
        const Light& lamp = params.lamps[index];
        if (facesNeededBy(lamp) == 0 || params.bounds.empty()) continue;
        const std::vector<LampFace> faces = facesOf(params, index);
        if (maps.faces.size() + faces.size() > LampMaps::mostFaces) {
            ++maps.lampsLeftOut;
        } else {
            maps.faces.insert(maps.faces.end(), faces.begin(), faces.end());
        }
    }
    if (maps.faces.empty()) return maps;
    maps.side = params.quality.lampMapSide;
    while (maps.faces.size() * maps.side * maps.side > mostTexels) maps.side /= 2;
    return maps;
}

}  // namespace airlight
