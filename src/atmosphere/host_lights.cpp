#include "atmosphere/host_lights.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "core/limits.h"

namespace airlight {
namespace {

template <class Item>
std::span<const Item> itemsAt(const Item* items, std::uint32_t count, std::size_t limit, std::string_view name) {
    limits::require(count, limit, name);
    if (items == nullptr && count > 0) reject("there are {} {}, but their pointer is null", count, name);
    return {items, count};
}

/// Low and high uv.
glm::dvec4 regionOf(const AirlightShadowMap& map) {
    const glm::dvec4 given = glm::make_vec4(map.region);
    return given == glm::dvec4(0) ? glm::dvec4(0, 0, 1, 1) : given + glm::dvec4(0, 0, given.x, given.y);
}

/// Planes that give u, v and depth times w, and w.
glm::dmat4 planesOf(const AirlightShadowMap& map, const HostSpace& space, Vec3 eye) {
    glm::dmat4 rows = glm::transpose(space.relativeTo(eye, matrixAt(map.clipFromWorld, "clipFromWorld")));
    const glm::dvec4 region = regionOf(map);
    for (int axis = 0; axis < 2; ++axis)
        rows[axis] = (rows[axis] + rows[3]) * ((region[axis + 2] - region[axis]) / 2) + rows[3] * region[axis];
    return rows;
}

Light lightOf(const AirlightLamp& lamp, const HostSpace& space) {
    const bool spot = lamp.outerAngle != 0;
    const Vec3 candela = vectorAt(lamp.candela);
    const double sum = glm::length(vectorAt(lamp.position)) + glm::length(candela) + lamp.range + lamp.radius;
    if (!std::isfinite(sum) || largest(-candela) > 0 || lamp.range < 0 || lamp.radius < 0)
        reject("it holds a number that is negative or not finite");
    if (spot && !std::isnormal(glm::length(vectorAt(lamp.direction)))) reject("a spot needs a direction");
    if (!(lamp.innerAngle >= 0 && lamp.innerAngle <= lamp.outerAngle && lamp.outerAngle <= 90))
        reject("its half-angles must rise from 0 to at most 90 degrees");
    if (lamp.shadowMapCount != 6 && lamp.shadowMapCount > (spot ? 1 : 0))
        reject("it has {} shadow maps, and takes 6, or 1 if it is a spot", lamp.shadowMapCount);
    return {.kind = spot ? LightKind::Spot : LightKind::Point,
            .position = space.pointOf(vectorAt(lamp.position)),
            .direction = spot ? space.axes * vectorAt(lamp.direction) : Vec3(0, -1, 0),
            .intensity = 1,
            .color = toColor(candela),
            .range = lamp.range > 0 ? std::optional(lamp.range * space.metresPerUnit) : std::nullopt,
            .radius = lamp.radius * space.metresPerUnit,
            .innerAngle = lamp.innerAngle,
            .outerAngle = lamp.outerAngle,
            .shadows = lamp.shadowMapCount > 0};
}

std::vector<shared::HostFaceData> facesOf(const AirlightLamp& lamp, const HostSpace& space, Vec3 eye) {
    std::vector<shared::HostFaceData> faces;
    for (const AirlightShadowMap& map : itemsAt(lamp.shadowMaps, lamp.shadowMapCount, 6, "shadow maps"))
        faces.push_back({planesOf(map, space, eye), {map.layer, 0, 0, 0}});
    if (faces.size() < 6) return faces;
    std::vector<shared::HostFaceData> cube;
    for (int side = 0; side < 6; ++side) {
        const Vec3 axis = glm::dmat3(side < 3 ? 1 : -1)[side % 3];
        const auto found = std::ranges::find_if(faces, [&](const shared::HostFaceData& face) {
            return glm::dot(glm::normalize(Vec3(face.planes[3])), axis) > 0.99;
        });
        if (found == faces.end()) reject("its six shadow maps must face along the world's axes");
        cube.push_back(*found);
    }
    return cube;
}

}  // namespace

int shadowedBeamOf(const FrameParams& params) {
    return params.beams.size() == 2 && params.beams.front().toLight.y < 0 ? 1 : 0;
}

LampMaps addHostLamps(FrameParams& params, const AirlightView& view, const HostSpace& space) {
    LampMaps maps;
    for (const AirlightLamp& lamp : itemsAt(view.lamps, view.lampCount, limits::lamps, "lamps")) {
        located({.key = fmt::format("lamp {}", params.lamps.size())}, [&] {
            params.lamps.push_back(lightOf(lamp, space));
            maps.ofHost.push_back(facesOf(lamp, space, params.viewpoint.position));
        });
    }
    return maps;
}

std::array<shared::CascadeData, shared::maxBeams> hostCascadesOf(const FrameParams& params, const AirlightView& view,
                                                                 const HostSpace& space) {
    std::array<shared::CascadeData, shared::maxBeams> data{};
    shared::CascadeData& beam = data.at(shadowedBeamOf(params));
    int index = 0;
    for (const AirlightShadowMap& map : itemsAt(view.cascades, view.cascadeCount, shared::maxCascades, "cascades")) {
        const glm::dmat4 planes = planesOf(map, space, params.viewpoint.position);
        if (Vec3(planes[3]) != Vec3(0)) reject("cascade {} is not orthographic", index);
        for (int row = 0; row < 3; ++row) beam.hostPlanes[(3 * index) + row] = planes[row] / planes[3].w;
        beam.hostRegions[index] = regionOf(map);
        beam.maps[index++].w = static_cast<float>(map.layer);
    }
    return data;
}

}  // namespace airlight
