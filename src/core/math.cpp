#include "core/math.h"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace airlight {

glm::dmat3 rotationFromDegrees(Vec3 angles) {
    glm::dmat4 rotation(1);
    rotation = glm::rotate(rotation, glm::radians(angles.z), Vec3(0, 0, 1));
    rotation = glm::rotate(rotation, glm::radians(angles.y), Vec3(0, 1, 0));
    return glm::dmat3{glm::rotate(rotation, glm::radians(angles.x), Vec3(1, 0, 0))};
}

glm::dmat4 placement(Vec3 position, Vec3 rotationDegrees, Vec3 scale) {
    return glm::scale(glm::translate(glm::dmat4(1), position) * glm::dmat4(rotationFromDegrees(rotationDegrees)),
                      scale);
}

Vec3 directionOf(Bearing bearing) {
    const double azimuth = glm::radians(bearing.azimuth);
    const double elevation = glm::radians(bearing.elevation);
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation), -std::cos(azimuth) * std::cos(elevation)};
}

Bearing bearingOf(Vec3 direction) {
    return {std::fmod(glm::degrees(std::atan2(direction.x, -direction.z)) + 360, 360),
            glm::degrees(std::atan2(direction.y, std::hypot(direction.x, direction.z)))};
}

glm::dmat3 basisLookingAlong(Vec3 forward, double north) {
    const Vec3 back = -glm::normalize(forward);
    const bool vertical = std::hypot(back.x, back.z) < 1e-9;
    const Vec3 right = vertical ? Vec3(std::cos(glm::radians(north)), 0, std::sin(glm::radians(north)))
                                : glm::normalize(Vec3(back.z, 0, -back.x));
    return {right, glm::cross(back, right), back};
}

Vec3 Bounds::corner(unsigned index) const {
    return {(index & 1U) != 0 ? high.x : low.x, (index & 2U) != 0 ? high.y : low.y, (index & 4U) != 0 ? high.z : low.z};
}

Bounds Bounds::transformed(const glm::dmat4& matrix) const {
    if (empty()) return {};
    Vec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(Vec3(matrix[axis])) * size()[axis] / 2.0;
    const Vec3 middle = transformPoint(matrix, centre());
    return {middle - reach, middle + reach};
}

}  // namespace airlight
