#include "photo/analysis/lens.h"

#include <fmt/format.h>

#include <cmath>

#include "core/limits.h"
#include "core/math.h"
#include "photo/analysis/inverse_depth.h"

namespace airlight {

Lens lensOf(double fov, Size size) {
    const double focal = size.height / (2 * std::tan(glm::radians(fov) / 2));
    return {focal, focal, (size.width - 1) / 2.0, (size.height - 1) / 2.0};
}

Lens lensOf(const PhotoCamera& camera, Size size, Warnings& warnings) {
    const Size named = camera.size.value_or(size);
    if (!haveOneShape(named, size)) {
        reject("the camera is for {}x{} pixels, which is not the shape of this {}x{} picture", named.width,
               named.height, size.width, size.height);
    }
    const Vec2 scale = Vec2(size.width, size.height) / Vec2(named.width, named.height);
    const Vec2 stated(camera.cx.value_or((named.width - 1) / 2.0), camera.cy.value_or((named.height - 1) / 2.0));
    const Vec2 centre = ((stated + 0.5) * scale) - 0.5;
    const Vec2 offset = glm::abs(((centre + 0.5) / Vec2(size.width, size.height)) - 0.5);
    if (!camera.size && std::max(offset.x, offset.y) > 0.4) {
        warnings.push_back({.message = "the camera's principal point is at or past the picture's edge",
                            .remedy = "If the picture was resized, add the camera's own width and height to its JSON"});
    }
    if (!camera.unreadKeys.empty()) {
        warnings.push_back(
            {.message = "the camera file has keys that are not used: " + quotedKeys(camera.unreadKeys),
             .remedy =
                 "Its keys are fx, fy, cx, cy, width, height, baseline, depth_units_per_metre and invalid_depth"});
    }
    return {camera.fx * scale.x, (camera.fy > 0 ? camera.fy : camera.fx) * scale.y, centre.x, centre.y};
}

std::string quotedKeys(const std::vector<std::string>& keys) {
    const std::ptrdiff_t shown = std::min<std::ptrdiff_t>(std::ssize(keys), 20);
    if (shown == 0) return "none";
    return fmt::format("\"{}\"{}", fmt::join(keys.begin(), keys.begin() + shown, "\", \""),
                       shown < std::ssize(keys) ? " and more" : "");
}

void requireValid(const PhotoCamera& camera) {
    const auto requirePositive = [](std::optional<double> value, std::string_view name) {
        if (value && !(*value > 0 && *value <= limits::distance)) {
            reject("the camera's {} is {}, and must be above 0", name, *value);
        }
    };
    requirePositive(camera.fx, "fx");
    if (camera.fy != 0) requirePositive(camera.fy, "fy");
    requirePositive(camera.baseline, "baseline");
    requirePositive(camera.depthUnitsPerMetre, "depth_units_per_metre");
    if (camera.size) requirePositive(std::min(camera.size->width, camera.size->height), "width or height");
    if (!(std::abs(camera.cx.value_or(0)) + std::abs(camera.cy.value_or(0)) <= limits::distance)) {
        reject("the camera's cx and cy must be finite");
    }
}

}  // namespace airlight
