#include "atmosphere/host_space.h"

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <span>

#include "core/failure.h"

namespace airlight {
namespace {

glm::dmat3 axesOf(AirlightAxes axes) {
    const Vec3 east(1, 0, 0);
    const Vec3 up(0, 1, 0);
    const Vec3 north(0, 0, -1);
    switch (axes) {
        case AIRLIGHT_Y_UP_RIGHT_HANDED: return {east, up, -north};
        case AIRLIGHT_Y_UP_LEFT_HANDED: return {east, up, north};
        case AIRLIGHT_Z_UP_RIGHT_HANDED: return {east, north, up};
        case AIRLIGHT_Z_UP_LEFT_HANDED: return {north, east, up};
    }
    reject("axes is not an AirlightAxes");
}

/// Where three planes meet.
Vec3 cornerOf(glm::dvec4 a, glm::dvec4 b, glm::dvec4 c) {
    return Vec3(-a.w, -b.w, -c.w) * glm::inverse(glm::dmat3(Vec3(a), Vec3(b), Vec3(c)));
}

}  // namespace

HostSpace::HostSpace(const AirlightHost& host)
    : axes(axesOf(host.axes)), metresPerUnit(host.metresPerUnit == 0 ? 1 : host.metresPerUnit) {
    if (!(metresPerUnit > 0 && metresPerUnit < infinity)) reject("metresPerUnit is {}", metresPerUnit);
}

glm::dmat4 HostSpace::relativeTo(Vec3 centre, const glm::dmat4& fromWorld) const {
    glm::dmat4 hostFromRelative(glm::transpose(axes) / metresPerUnit);
    hostFromRelative[3] = {centre * axes / metresPerUnit - origin, 1};
    return fromWorld * hostFromRelative;
}

glm::dmat4 matrixAt(const float* columns, std::string_view name) {
    if (!std::ranges::all_of(std::span(columns, 16), [](float number) { return std::isfinite(number); }))
        reject("{} holds a number that is not finite", name);
    if (glm::determinant(glm::dmat4(glm::make_mat4(columns))) == 0) reject("{} has no inverse", name);
    return glm::make_mat4(columns);
}

HostCamera::HostCamera(const AirlightView& view, const HostSpace& space) {
    const glm::dmat4 projection = matrixAt(view.clipFromView, "clipFromView");
    const glm::dmat4 viewFromWorld = matrixAt(view.viewFromWorld, "viewFromWorld");
    // An inverse that was worked out in floats may leave a little there.
    if (glm::length(Vec3(glm::transpose(viewFromWorld)[3])) > 1e-4)
        reject("the last row of viewFromWorld is not 0, 0, 0, 1: matrices are column-major");
    const glm::dmat4 rows = glm::transpose(space.relativeTo(Vec3(0), projection * viewFromWorld));
    const bool parallel = glm::length(Vec3(rows[3])) == 0;
    Vec3 forward;
    if (parallel) {
        // Nothing in such a matrix says which way it looks, but the camera stands at the nearer end of its depth.
        const double atCamera = projection[3].z / projection[3].w;
        if (std::abs(atCamera - 0.5) < 0.1) reject("an orthographic camera must stand near its near plane");
        farDepth = atCamera < 0.5 ? 1 : 0;
        forward = glm::normalize(Vec3(rows[2])) * ((2 * farDepth) - 1);
        eye.position = cornerOf(rows[0], rows[1], rows[2] - (1 - farDepth) * rows[3]);
    } else {
        forward = glm::normalize(Vec3(rows[3]));
        eye.position = cornerOf(rows[0], rows[1], rows[3]);
        farDepth = glm::dot(rows[2], glm::dvec4(eye.position, 1)) < 0 ? 1 : 0;
    }
    const double w = parallel ? rows[3].w : glm::length(Vec3(rows[3]));
    const Vec2 centre = Vec2(glm::dot(Vec3(rows[0]), forward), glm::dot(Vec3(rows[1]), forward)) / w;
    const Vec3 across = Vec3(rows[0]) / w - centre.x * forward;
    const Vec3 down = Vec3(rows[1]) / w - centre.y * forward;
    eye.basis = {glm::normalize(across), -glm::normalize(down), -forward};
    if (!(std::abs(glm::dot(eye.basis[0], eye.basis[1])) < 1e-3) ||
        (parallel && glm::length(centre) > 1e-3 * glm::length(across)))
        reject("clipFromView is skewed, or is not a projection");
    eye.projection = parallel ? Projection::Orthographic : Projection::Perspective;
    eye.height = 2 / glm::length(down);
    eye.fov = glm::degrees(2 * std::atan(eye.height / 2));
    eye.aspect = glm::length(down) / glm::length(across);
    if (!parallel) std::tie(eye.sideShift, eye.shift) = std::pair(-centre.x / 2, centre.y / 2);

    const glm::dmat4 relative = glm::transpose(space.relativeTo(eye.position, projection * viewFromWorld));
    clipZ = relative[2];
    clipW = relative[3];
}

}  // namespace airlight
